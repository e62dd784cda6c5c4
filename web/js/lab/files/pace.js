const SLICE_MS = 40;

/** For long loops: awaiting the result often lets the page draw and answer the server meanwhile. */
export function pacer() {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await new Promise((resume) => setTimeout(resume));
    since = performance.now();
  };
}
