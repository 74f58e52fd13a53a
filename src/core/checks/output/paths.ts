import path from 'node:path';
import { orNothing } from '../../error';

const WINDOWS = /^(?:[a-z]:|\\\\)/i;

/** Takes the root out of what tools print, so that a problem reads the same in every worktree. */
export class Paths {
  private readonly prefix: RegExp;

  /** `roots` are the spellings of one folder, such as a link and its target. */
  constructor(...roots: string[]) {
    const spellings = roots
      .map((root) => root.replaceAll('\\', '/').replace(/\/$/, ''))
      .flatMap((root) => [root, encodeURI(root)])
      .sort((a, b) => b.length - a.length)
      .map((root) => root.replace(/[$()*+.?[\]^{|}]/g, '\\$&').replaceAll('/', '[\\\\/]+'));
    // A deterministic .NET build calls the root `/_/`.
    const source = `(?<![\\w.-])(?:file:/{2,3})?(?:${spellings.join('|')}|/_)[\\\\/]+`;
    this.prefix = new RegExp(source, roots.some((root) => WINDOWS.test(root)) ? 'gi' : 'g');
  }

  scrub(text: string): string {
    return text.replace(this.prefix, '');
  }

  /** From the root, with `/`. A file outside the root stays absolute. */
  relative(file: string): string {
    const scrubbed = this.scrub(file.trim());
    const decoded = file.startsWith('file:') ? orNothing(() => decodeURI(scrubbed)) : undefined;
    return path.posix.normalize((decoded ?? scrubbed).replaceAll('\\', '/'));
  }
}

/** For a result of `relative`. */
export function isOutside(file: string): boolean {
  return /^(?:\/|[a-z]+:)/i.test(file);
}
