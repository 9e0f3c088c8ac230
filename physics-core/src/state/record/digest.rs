//! Hashes records bit for bit, the same on every platform.

use std::hash::Hasher;

use twox_hash::XxHash64;

pub(crate) struct Digester(XxHash64);

impl Digester {
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }
}

pub(crate) trait Digest {
    fn feed(&self, digester: &mut Digester);
}

pub(crate) fn digest_of(value: &dyn Digest) -> u64 {
    let mut digester = Digester(XxHash64::with_seed(0));
    value.feed(&mut digester);
    digester.0.finish()
}

macro_rules! digest_numbers {
    ($($number:ty),*) => {$(
        impl Digest for $number {
            fn feed(&self, digester: &mut Digester) {
                digester.write(&self.to_le_bytes());
            }
        }
    )*};
}

digest_numbers!(u8, u32, i32, u64, f32, f64);

impl Digest for bool {
    fn feed(&self, digester: &mut Digester) {
        u8::from(*self).feed(digester);
    }
}

impl Digest for String {
    fn feed(&self, digester: &mut Digester) {
        (self.len() as u64).feed(digester);
        digester.write(self.as_bytes());
    }
}

impl<T: Digest> Digest for Option<T> {
    fn feed(&self, digester: &mut Digester) {
        self.is_some().feed(digester);
        self.iter().for_each(|value| value.feed(digester));
    }
}

impl<T: Digest> Digest for Box<T> {
    fn feed(&self, digester: &mut Digester) {
        (**self).feed(digester);
    }
}

impl<T: Digest, const N: usize> Digest for [T; N] {
    #[inline(never)]
    fn feed(&self, digester: &mut Digester) {
        self.iter().for_each(|value| value.feed(digester));
    }
}

impl<T: Digest> Digest for Vec<T> {
    fn feed(&self, digester: &mut Digester) {
        (self.len() as u64).feed(digester);
        self.iter().for_each(|value| value.feed(digester));
    }
}

impl<A: Digest, B: Digest> Digest for (A, B) {
    fn feed(&self, digester: &mut Digester) {
        self.0.feed(digester);
        self.1.feed(digester);
    }
}
