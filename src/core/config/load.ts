import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { RalphError, systemCode } from '../error';
import { parseJson } from '../text/json';
import { Fault, Source } from '../text/source';
import { itemsOf, type Tree, treeOf } from '../text/tree';
import type { Config } from './config';
import { asVerifier, CONFIG_SHAPE, conform } from './conform';

export const CONFIG_FILE = '.ralph/config.json';

const MAX_MEGABYTES = 1;

/** One agent's models and arguments mean nothing to another. */
const AGENT_BOUND = { model: undefined, retryModel: undefined, agentArgs: undefined };

const DEFAULTS = Object.fromEntries(
  Object.entries(CONFIG_SHAPE.properties).map(([key, shape]) => [key, shape.default]),
);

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
  return { ...defined(DEFAULTS), ...merged } as Config;
}

/** What one config file sets. Throws a `RalphError` at its first fault. */
export function parseConfig(file: string, bytes: Buffer): Partial<Config> {
  requireSize(file, bytes.length);
  return Source.of(file, bytes).read('config', (text) => readLayer(parseJson(text) ?? treeOf({})));
}

function requireSize(file: string, bytes: number): void {
  if (bytes <= MAX_MEGABYTES * 1024 * 1024) return;
  const remedy = t`Shorten it: a pattern such as "src/**" can stand for a list of files.`;
  throw new RalphError('config', t`The configuration is larger than ${MAX_MEGABYTES} MB.`, remedy, { file });
}

function readFile(file: string): Partial<Config> {
  try {
    requireSize(file, fs.statSync(file).size);
    return parseConfig(file, fs.readFileSync(file));
  } catch (error) {
    const code = systemCode(error);
    if (error instanceof RalphError || code === undefined) throw error;
    if (code === 'ENOENT' || code === 'ENOTDIR') return {};
    const message = t`The configuration cannot be read (${code}).`;
    throw new RalphError('config', message, t`Make sure that it is a file that you may read.`, { file });
  }
}

function readSettings(settings: unknown): Partial<Config> {
  try {
    const tree = treeOf(settings ?? {});
    // The editor gives every setting a value, so an empty one has to mean "unset".
    if (tree.kind === 'map') tree.fields = tree.fields.filter(({ value }) => itemsOf(value).length > 0);
    return readLayer(tree);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new RalphError('config', t`In the editor's Ralph settings: ${error.message}`, error.remedy);
  }
}

function readLayer(tree: Tree): Partial<Config> {
  if (tree.kind !== 'map') {
    const message = t`Expected an object, such as { "agent": "claude" }.`;
    throw new Fault(message, t`Put the keys between { and }.`, tree.start);
  }
  const layer = conform(tree, CONFIG_SHAPE, 'config') as Partial<Config>;
  return layer.verifiers ? { ...layer, verifiers: layer.verifiers.map(asVerifier) } : layer;
}

function defined(layer: Partial<Config>): Partial<Config> {
  return Object.fromEntries(Object.entries<unknown>(layer).filter(([, value]) => value !== undefined));
}
