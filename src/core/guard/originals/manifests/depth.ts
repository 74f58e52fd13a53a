/** No real manifest nests this deep, and reading one that goes far deeper would overflow the stack. */
export const MAX_DEPTH = 100;
