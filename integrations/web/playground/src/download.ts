/** Fetches a file, and tells `onProgress` how many bytes have come so far. */
export async function download(address: string, onProgress: (bytes: number) => void): Promise<ArrayBuffer> {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      onProgress((bytes += chunk.length));
      stream.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  } catch (cause) {
    throw new Error(`${address} did not download (${String(cause)})`, { cause });
  }
}
