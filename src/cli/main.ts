// Each import here is a bundle of its own (esbuild.config.mjs), so that a command that is polled
// does not wait for Node to parse the rest.
const argv = process.argv.slice(2);
const isPoll = argv.length === 2 && argv[0] === 'status' && argv[1] === '--json';

void (isPoll ? import('./poll') : import('./program')).then(async ({ main }) => {
  process.exitCode = await main(argv);
});
