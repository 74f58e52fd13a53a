import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { RalphError, systemCode } from '../error';
import { parseJson } from '../text/json';
import { Fault, Source } from '../text/source';
import { isBlank, type Tree, treeOf } from '../text/tree';
import type { Config, Verifier } from './config';
import { conform } from './conform';
import { configJsonSchema, configSchema } from './schema';

export const CONFIG_FILE = '.ralph/config.json';

const MAX_MEGABYTES = 1;

/** One agent's models and arguments mean nothing to another. */
const AGENT_BOUND = { model: undefined, retryModel: undefined, agentArgs: undefined };

/** Flags win over the file, which wins over the editor's settings, which win over the defaults. */
export function loadConfig(root: string, flags: Partial<Config> = {}, settings?: unknown): Config {
  const layers = [readSettings(settings), readFile(path.join(root, CONFIG_FILE)), flags];
  let merged: Partial<Config> = {};
  for (const layer of layers) {
    const switches = layer.agent && merged.agent && !isDeepStrictEqual(layer.agent, merged.agent);
    // Turning it on once more must not take away what it was told to allow.
    const keeps = layer.sandbox === true && merged.sandbox && { sandbox: merged.sandbox };
    merged = { ...defined(switches ? { ...merged, ...AGENT_BOUND } : merged), ...defined(layer), ...keeps };
  }
  return { ...expand(configSchema.parse({})), ...merged };
}

/** What one config file sets. Throws a `RalphError` at its first fault. */
export function parseConfig(file: string, bytes: Buffer): Partial<Config> {
  requireSize(file, bytes.length);
  const source = Source.of(file, bytes);
  try {
    source.requireText();
    const tree = parseJson(source.text);
    return tree ? readLayer(tree) : {};
  } catch (error) {
    throw error instanceof Fault ? source.error('config', error) : error;
  }
}

function requireSize(file: string, bytes: number): void {
  if (bytes <= MAX_MEGABYTES * 1024 * 1024) return;
  throw new RalphError(
    'config',
    t`The configuration is larger than ${MAX_MEGABYTES} MB.`,
    t`Shorten it: a pattern such as "src/**" can stand for a list of files.`,
    { file },
  );
}

function readFile(file: string): Partial<Config> {
  let bytes: Buffer;
  try {
    requireSize(file, fs.statSync(file).size);
    bytes = fs.readFileSync(file);
  } catch (error) {
    if (error instanceof RalphError) throw error;
    const code = systemCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return {};
    const message = t`The configuration cannot be read (${code ?? String(error)}).`;
    throw new RalphError('config', message, t`Make sure that it is a file that you may read.`, { file });
  }
  return parseConfig(file, bytes);
}

function readSettings(settings: unknown): Partial<Config> {
  try {
    const tree = treeOf(settings ?? {});
    // The editor gives every setting a value, so an empty one has to mean "unset".
    if (tree.kind === 'map') tree.fields = tree.fields.filter(({ value }) => !isEmpty(value));
    return readLayer(tree);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new RalphError('config', t`In the editor's Ralph settings: ${error.message}`, error.remedy);
  }
}

function isEmpty(node: Tree): boolean {
  return node.kind === 'list' ? node.items.length === 0 : isBlank(node);
}

function readLayer(tree: Tree): Partial<Config> {
  if (tree.kind !== 'map') {
    throw new Fault(
      t`Expected an object, such as { "agent": "claude" }.`,
      t`Put the keys between { and }.`,
      tree.start,
    );
  }
  return expand(conform(tree, configJsonSchema(), 'config') as Partial<Written>);
}

type Written = ReturnType<typeof configSchema.parse>;

function expand<T extends Partial<Written>>({
  verifiers,
  ...rest
}: T): Omit<T, 'verifiers'> & { verifiers?: Verifier[] } {
  return verifiers
    ? { ...rest, verifiers: verifiers.map((run) => (typeof run === 'string' ? { run } : run)) }
    : rest;
}

function defined(layer: Partial<Config>): Partial<Config> {
  return Object.fromEntries(Object.entries<unknown>(layer).filter(([, value]) => value !== undefined));
}
