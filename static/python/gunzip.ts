/** The browser's own gunzip, which is quicker than a library's where there is time to wait for it. */
export function unpacked(packed: ArrayBuffer, type: string): Response {
  return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "content-type": type },
  });
}
