// Mocha makes `it` and `describe` anew for each file, and a test that is given to an old one never runs.
const unlessWindows = (declare) => (process.platform === 'win32' ? declare.skip : declare);

export const itPosix = (title, body) => unlessWindows(it)(title, body);
export const describePosix = (title, body) => unlessWindows(describe)(title, body);
