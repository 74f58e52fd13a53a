// Each import here is a bundle of its own (esbuild.config.mjs), so that a command that is polled
// does not wait for Node to parse the rest.
const argv = process.argv.slice(2);
const [command, host] = argv;

async function start(): Promise<number> {
  if (command === 'hook' && host !== undefined && !host.startsWith('-')) {
    return (await import('./hook')).hook(host, () => import('./program'));
  }
  if (command === 'status' && argv.length === 2 && argv[1] === '--json')
    return (await import('./poll')).poll();
  return (await import('./program')).main(argv);
}

void start().then((code) => (process.exitCode = code));
