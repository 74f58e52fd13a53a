// Preloaded into a process, it writes that process's peak memory, in MB, to the file `peak` in its home folder.
process.on('exit', () =>
  require('node:fs').writeFileSync(`${process.env.HOME}/peak`, String(process.resourceUsage().maxRSS / 1024)),
);
