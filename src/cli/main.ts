// Each import here is a bundle of its own (esbuild.config.mjs), so that a command that is polled
// does not wait for Node to parse the rest.
const argv = process.argv.slice(2);
const [command, host] = argv;
const shape = argv.map((word, index) =>
  argv[index - 1] === '--plan' && !word.startsWith('-') ? 'FILE' : word,
);
const POLLS = ['status --json', 'status --json --plan FILE', 'status --plan FILE --json'];
const isPoll = command === 'status' && POLLS.includes(shape.join(' '));

async function start(): Promise<number> {
  if (command === 'hook' && host !== undefined && !host.startsWith('-')) {
    return (await import('./hook')).hook(host, () => import('./program'));
  }
  return (await (isPoll ? import('./poll') : import('./program'))).main(argv);
}

void start().then((code) => (process.exitCode = code));
