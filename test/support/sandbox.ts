import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';

const created = [];
process.on('exit', () => {
  for (const dir of created) fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
});

/** The only programs that a test can reach unless it asks for more: never an agent CLI of this machine. */
const BASIC_PROGRAMS =
  'git npm npx sh bash env cat cp mv rm mkdir ls grep sed sleep touch true false test echo printf head tail tr wc dirname basename uname ps';

const FOUND = BASIC_PROGRAMS.split(' ').map((name) => [name, which.sync(name, { nothrow: true })]);

function become(env) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

/** A project folder with a HOME, a PATH and an environment of its own. It is removed when the tests end. */
export class Sandbox {
  constructor(name = 'project') {
    this.dir = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'ralph-')));
    created.push(this.dir);
    [this.root, this.home, this.bin] = [name, 'home', 'bin'].map((folder) => path.join(this.dir, folder));
    for (const folder of [this.root, this.home, this.bin]) fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(
      path.join(this.home, '.gitconfig'),
      '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n',
    );
    this.env = { HOME: this.home, PATH: this.bin, LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' };
    if (process.platform === 'win32') {
      const { SystemRoot, ComSpec, PATHEXT, TEMP } = process.env;
      Object.assign(this.env, { SystemRoot, ComSpec, PATHEXT, TEMP, USERPROFILE: this.home });
      this.addToPath(path.join(SystemRoot, 'System32'));
    }
    this.link('node', process.execPath);
    for (const [name, target] of FOUND) this.link(name, target);
  }

  /** Puts one program on the sandbox's PATH. */
  link(name, target = which.sync(name, { nothrow: true })) {
    if (!target) return this;
    if (process.platform === 'win32') return this.addToPath(path.dirname(target));
    fs.rmSync(path.join(this.bin, name), { force: true });
    fs.symlinkSync(target, path.join(this.bin, name));
    return this;
  }

  addToPath(folder) {
    this.env.PATH += path.delimiter + folder;
    return this;
  }

  /** Gives this process the sandbox's environment, until the function that it returns is called. */
  enter() {
    const own = { ...process.env };
    become(this.env);
    return () => become(own);
  }

  path(file) {
    return path.join(this.root, file);
  }

  /** Writes `{ path: content }`. An object is written as JSON, and null removes the file. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) {
        fs.rmSync(this.path(file), { recursive: true, force: true });
        continue;
      }
      const isData = typeof content === 'object' && !Buffer.isBuffer(content);
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), isData ? `${JSON.stringify(content, null, 2)}\n` : content);
    }
    return this;
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  exists(file) {
    return fs.existsSync(this.path(file));
  }

  git(...args) {
    const options = { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity };
    return execFileSync('git', args, options).trimEnd();
  }

  /** Commits everything, in a new repository if there is none yet. */
  commit(message = 'Start') {
    if (!this.exists('.git')) this.git('init', '-q');
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this;
  }
}
