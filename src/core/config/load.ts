import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { parseJson } from '../text/json';
import { Fault, Source } from '../text/source';
import { readNamedFile, sizeFault } from '../text/text-file';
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
  const file = path.join(root, CONFIG_FILE);
  const written = fs.existsSync(file) ? parseConfig(file, readNamedFile('config', file, MAX_MEGABYTES)) : {};
  let merged: Partial<Config> = {};
  for (const layer of [readSettings(settings), written, flags]) {
    const switches = layer.agent && merged.agent && !isDeepStrictEqual(layer.agent, merged.agent);
    // Turning it on once more must not take away what it was told to allow.
    const keeps = layer.sandbox === true && merged.sandbox && { sandbox: merged.sandbox };
    merged = { ...defined(switches ? { ...merged, ...AGENT_BOUND } : merged), ...defined(layer), ...keeps };
  }
  return { ...defined(DEFAULTS), ...merged } as Config;
}

/** What one config file sets. Throws a `RalphError` at its first fault. */
export function parseConfig(file: string, bytes: Buffer): Partial<Config> {
  const tooLarge = sizeFault('config', file, bytes.length, MAX_MEGABYTES);
  if (tooLarge) throw tooLarge;
  return Source.of(file, bytes).read('config', (text) => readLayer(parseJson(text) ?? treeOf({})));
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
