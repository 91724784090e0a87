/** The build embeds each WebAssembly module gzipped, so that the package has no assets to serve. */
declare module "*.wasm" {
  const gzipped: Uint8Array<ArrayBuffer>;
  export default gzipped;
}
