// MathJax's own example starts with a script from a polyfill service, and models copy it. To a
// current browser, such a service sends no code.

export {};
