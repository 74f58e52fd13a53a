import fs from 'node:fs';
import { orNothing } from '../../error';
import { decodeText } from '../../text/decode';
import { parseJson } from '../../text/json';
import { fieldsOf, fold, textOf } from '../../text/tree';

/** A value in another tool's JSON settings. It is '' if the file is missing or broken, as that tool would have it. */
export function settingIn(file: string, ...keys: string[]): string {
  const settings = orNothing(() => parseJson(decodeText(fs.readFileSync(file))));
  return textOf(keys.reduce((node, key) => fieldsOf(node).get(fold(key))?.value, settings));
}
