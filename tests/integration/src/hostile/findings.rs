//! What the random programs have found, each as small as it can be made.
