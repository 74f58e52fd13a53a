import fs from 'node:fs';
import path from 'node:path';
import { commitTree, setRef } from '../kept';
import type { Project } from '../project';
import { git, gitAnswer } from '../run';

/** Writes the commits after `since`, up to HEAD, into a file that another clone can read. */
export async function writeBundle({ top }: Project, file: string, since: string): Promise<void> {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  await git(top, ['bundle', 'create', '--quiet', file, `${since}..HEAD`]);
}

/**
 * Reads a bundle, and keeps all that it changes under `ref` as one commit. Returns the words of its last
 * commit, or undefined if it is no bundle or does not build on this history.
 */
export async function readBundle(
  project: Project,
  file: string,
  ref: string,
): Promise<{ body: string; trailers: Map<string, string> } | undefined> {
  const { top } = project;
  const tip = (await gitAnswer(top, ['bundle', 'unbundle', file]))?.split(' ')[0];
  const base = tip ? await gitAnswer(top, ['merge-base', 'HEAD', tip]) : undefined;
  if (!tip || base === undefined) return undefined;
  await setRef(project, ref, await commitTree(project, `${tip}^{tree}`, 'Work from a bundle', [base]));
  const format = '--format=%b%x00%(trailers:only,unfold)';
  const words = await git(top, ['log', '-1', '--no-show-signature', format, tip]);
  const [body = '', lines = ''] = words.split('\0');
  const trailers = new Map(
    [...lines.matchAll(/^(.+?): (.*)/gm)].map(([, key = '', value = '']) => [key, value]),
  );
  return { body, trailers };
}
