// iOS 18 crashes on WebAssembly's garbage-collected types. Pyodide has two small modules that use
// them, and does without each if it fails to compile. So this has to be imported before Pyodide.

const EXPORTS = ["JsvError_Check", "trampoline_call"];
const SMALL = 1000; // bytes

/** @param {unknown} source */
function refuseIfRisky(source) {
  if (!(source instanceof Uint8Array) || source.length > SMALL) return;
  const text = new TextDecoder().decode(source);
  if (EXPORTS.some((name) => text.includes(name))) throw new WebAssembly.CompileError("not on this WebKit");
}

// Every browser on iOS is WebKit, and none calls itself Chrome. One with JSPI is from after the fix.
if (/AppleWebKit(?!.*Chrome\/)/.test(navigator.userAgent) && !("Suspending" in WebAssembly)) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (source) => {
    refuseIfRisky(source);
    return compile(source);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [source]) {
      refuseIfRisky(source);
      return new Module(source);
    },
  });
}
