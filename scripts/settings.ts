// `npx tsx scripts/settings.ts` writes the editor's settings into package.json, from the configuration's schema.
import fs from 'node:fs';
import path from 'node:path';
import { configJsonSchema } from '../src/core/config/schema';

/** The Settings editor has controls only for plain types, so it offers a union's first, plain, form. */
function plainForm({ anyOf, items, ...schema }) {
  const plain = { ...(anyOf && plainForm(anyOf[0])), ...schema };
  delete plain.description;
  delete plain.minLength;
  return items ? { ...plain, items: plainForm(items) } : plain;
}

/** A setting always has a value. The runner reads an empty one as unset. */
function withDefault(schema) {
  if ('default' in schema) return schema;
  if (schema.enum) return { ...schema, enum: ['', ...schema.enum], default: '' };
  const empty = { string: '', array: [] }[schema.type];
  return empty === undefined
    ? { ...schema, type: [schema.type, 'null'], default: null }
    : { ...schema, default: empty };
}

/** The `properties` of `contributes.configuration`, and their English descriptions for package.nls.json. */
export function editorSettings() {
  const entries = Object.entries(configJsonSchema().properties);
  const properties = entries.map(([key, schema], order) => [
    `ralph.${key}`,
    { ...withDefault(plainForm(schema)), markdownDescription: `%setting.${key}%`, scope: 'resource', order },
  ]);
  const texts = entries.map(([key, { description }]) => [`setting.${key}`, description]);
  return { properties: Object.fromEntries(properties), texts: Object.fromEntries(texts) };
}

function edit(name, change) {
  const file = path.join(__dirname, '..', name);
  const json = JSON.parse(fs.readFileSync(file, 'utf8'));
  change(json);
  fs.writeFileSync(file, `${JSON.stringify(json, null, 2)}\n`);
}

if (require.main === module) {
  const { properties, texts } = editorSettings();
  edit('package.json', ({ contributes }) => Object.assign(contributes.configuration, { properties }));
  edit('package.nls.json', (english) => Object.assign(english, texts));
}
