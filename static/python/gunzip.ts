/** The browser's own gunzip, which is quicker than a library's where there is time to wait for it. */
export function unpacked(packed: Blob, type: string): Response {
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "content-type": type },
  });
}
