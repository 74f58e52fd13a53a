// `npm start`: the demo, in Cursor or VS Code where there is one and a display, else in this terminal.
import path from 'node:path';
import spawn from 'cross-spawn';
import which from 'which';
import { copySample } from '../src/cli/sample';

const home = path.join(__dirname, '..');
const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
const hasDisplay = process.platform === 'linux' ? DISPLAY || WAYLAND_DISPLAY : !SSH_CONNECTION;
const editor = hasDisplay && ['cursor', 'code'].find((name) => which.sync(name, { nothrow: true }));

const sample = copySample(home, path.join(home, '.cache', 'demo'));
console.log(
  'This demo has real git and real tests. Its agent is a script, not a model, and makes one false claim.',
);
console.log(`The sample project is in ${sample}\n`);

function openEditor() {
  const args = ['--new-window', `--extensionDevelopmentPath=${home}`, sample];
  if (spawn.sync(editor, args, { stdio: 'inherit' }).status !== 0) {
    console.log(`"${editor}" did not start, so the demo runs here.\n`);
    return false;
  }
  console.log('In the new window, press F1 and run "ralph-loop". Nothing is installed.');
  console.log('To watch it in a terminal instead: node dist/cli.js demo');
  return true;
}

if (!editor || !openEditor()) {
  // Ctrl-C reaches the loop too. Wait for it to stop.
  process.on('SIGINT', () => {});
  const cli = path.join(home, 'dist', 'cli.js');
  process.exitCode =
    spawn.sync(process.execPath, [cli, 'run'], { cwd: sample, stdio: 'inherit' }).status ?? 1;
}
