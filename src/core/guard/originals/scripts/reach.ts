import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Files } from '../../../git/change';
import { sourceText, textIn } from '../../source-text';
import { entryPointsOf, scriptsOf } from '../manifests/json';
import { planMake } from '../manifests/makefile';
import { isTestFile } from '../tests';
import { type Call, callsOfCommand, callsOfProgram } from './calls';
import { isCheckScript, isShellScript, type Use } from './role';
import { commandsIn } from './shell';

/** Where a command stands. */
interface Place {
  cwd: string;
  /** The folder of the script that holds it. */
  home: string;
  use: Use;
}

/** `npm init` writes this. It is no check, and replacing it weakens none. */
const PLACEHOLDER = /no test specified/;

const join = (folder: string, path: string): string => posix.join(folder, path.replaceAll('\\', '/'));

/** Follows commands through the files of one snapshot, and collects what they consist of. */
export class Reach {
  readonly scripts = new Set<string>();
  readonly settings = new Set<string>();
  /** For each manifest or makefile, the names in it that are called, or would be if they existed. */
  readonly called = new Map<string, Set<string>>();

  /** `subjects` are never scripts. `folders` are the ones to look in when a command runs in every workspace. */
  constructor(
    private readonly files: Files,
    private readonly subjects: string[],
    private readonly folders: string[],
  ) {}

  async followShell(
    text: string,
    place: Place = { cwd: '.', home: '.', use: { kind: 'run' } },
  ): Promise<void> {
    let { cwd } = place;
    for (const { words, observed } of commandsIn(text)) {
      if (/^(cd|pushd)$/.test(words[0] ?? '')) cwd = join(cwd, words.at(-1) ?? '.');
      const use: Use = observed ? { kind: 'observed' } : place.use;
      for (const call of callsOfCommand(words)) await this.follow(call, { ...place, cwd, use });
    }
  }

  private async follow(call: Call, place: Place): Promise<void> {
    switch (call.kind) {
      case 'shell':
        return this.followShell(call.text, place);
      case 'file':
        return this.followFile(call.candidates, place);
      case 'settings':
        this.settings.add(join(place.cwd, call.path));
        return;
      case 'scripts':
        for (const cwd of [join(place.cwd, call.folder), ...(call.inWorkspaces ? this.folders : [])])
          await this.followScripts(join(cwd, call.manifest), call.names, { ...place, cwd, home: cwd });
        return;
      case 'make': {
        const cwd = join(place.cwd, call.folder);
        return this.followMake(call.files, call.goals, { ...place, cwd, home: cwd });
      }
    }
  }

  private async followFile(candidates: string[], { cwd, home, use }: Place): Promise<void> {
    // A script may first change to its own folder, or to the one above it.
    const folders = home === cwd ? [cwd] : [home, cwd, posix.dirname(home)];
    const relative = candidates.filter((candidate) => !posix.isAbsolute(candidate));
    for (const path of new Set(folders.flatMap((folder) => relative.map((name) => join(folder, name))))) {
      // Most files are ruled out by their names, without being read.
      if (!isCheckScript(path, use)) continue;
      const bytes = await this.files.read(path);
      if (!bytes) continue;
      const text = sourceText(bytes);
      if (this.scripts.has(path) || !isCheckScript(path, use, text) || (await this.isProduct(path))) return;
      this.scripts.add(path);
      const inside: Place = { cwd, home: posix.dirname(path), use: { kind: 'loaded', by: path } };
      if (isShellScript(path, text)) return this.followShell(text, inside);
      // What a test imports is what it tests.
      if (isTestFile(path)) return;
      for (const call of callsOfProgram(text)) await this.follow(call, inside);
      return;
    }
  }

  private async followScripts(manifest: string, patterns: string[], place: Place): Promise<void> {
    const scripts = scriptsOf(await textIn(this.files, manifest));
    const matches = (name: string): boolean =>
      patterns.some(
        (pattern) => pattern === name || (pattern.includes('*') && picomatch.isMatch(name, pattern)),
      );
    const names = [...scripts].filter(([name, text]) => matches(name) && !PLACEHOLDER.test(text));
    for (const name of names.flatMap(([name]) => [`pre${name}`, name, `post${name}`])) {
      if (this.call(manifest, name)) await this.followShell(scripts.get(name) ?? '', place);
    }
  }

  private async followMake(files: string[], goals: string[], place: Place): Promise<void> {
    let text = '';
    const paths = new Set(files.map((file) => join(place.cwd, file)));
    for (const path of paths) {
      const own = await textIn(this.files, path);
      for (const [name] of own.matchAll(/(?<=^-?include +)[\w./-]+/gm)) paths.add(join(place.cwd, name));
      text += `${own}\n`;
    }
    const { names, commands } = planMake(text, goals);
    const fresh = [...paths].flatMap((path) => [...names].filter((name) => this.call(path, name)));
    if (fresh.length > 0) for (const command of commands) await this.followShell(command, place);
  }

  /** Notes a call, and returns whether it is the first. */
  private call(manifest: string, name: string): boolean {
    const names = this.called.get(manifest) ?? new Set();
    if (names.has(name)) return false;
    this.called.set(manifest, names.add(name));
    return true;
  }

  private async isProduct(path: string): Promise<boolean> {
    if (this.subjects.includes(path)) return true;
    return entryPointsOf(await textIn(this.files, 'package.json')).some((entry) => join('.', entry) === path);
  }
}
