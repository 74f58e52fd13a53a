// Writes the JSON schemas and the reference list of the configuration from the code that reads those files.
import fs from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { toJSONSchema } from 'zod/mini';
import { configJsonSchema, verifierSchema } from '../src/core/config/schema';
import { GROUP_KEYS, LIST_KEYS } from '../src/core/plan/formats/list';
import { FLAG_KEYS } from '../src/core/plan/story/marker';
import { STORY_KEYS } from '../src/core/plan/story/read';

const ROOT = path.join(__dirname, '..');
const LENIENT = { allowComments: true, allowTrailingCommas: true };

const ref = (name) => ({ $ref: `#/definitions/${name}` });
const each = (keys, schema) => Object.fromEntries(keys.map((key) => [key, schema]));
/** Completion offers the first key alone. The others are only understood. */
const spellings = ([usual, ...others], schema) => ({
  [usual]: schema,
  ...each(others, { ...schema, doNotSuggest: true }),
});

function configFileSchema() {
  const schema = configJsonSchema();
  const properties = { $schema: { type: 'string' }, ...schema.properties };
  return { ...schema, title: 'Ralph Loop configuration', ...LENIENT, properties };
}

/** For completion, so it rejects as little as it can: the plan reader reports the faults. */
function planFileSchema() {
  const { $schema, ...verifier } = toJSONSchema(verifierSchema, { io: 'input', target: 'draft-7' });
  const parts = {
    id: {
      description: 'Unique in the plan. It goes into the commit subject.',
      type: ['string', 'number', 'null'],
    },
    title: { description: 'What to do, in one line.' },
    description: { description: 'What the agent needs to know beyond the title.' },
    criteria: { description: 'What must hold when the story is done.', default: [] },
    priority: {
      description: 'The lowest number goes first. Words such as "high" and "P1" work too.',
      default: 1,
    },
    dependsOn: { description: 'The ids of the stories that must be done first.', default: [] },
    verify: {
      description:
        "The story's own check, or a list of them. Red before the work and green after it is proof.",
      anyOf: [ref('verifier'), { type: 'array', items: ref('verifier') }, { enum: [null, ''] }],
    },
    mayChange: {
      description: 'Globs of the existing tests and settings of checks that this story may change.',
      default: [],
    },
    issue: { description: 'The number of the GitHub issue that this story resolves.' },
    addedBy: { description: '`goalCheck` in a story that the goal check added.' },
    group: { description: 'A number. The stories of a group begin when those of the lower ones are done.' },
    model: { description: 'The model for this story.', type: ['string', 'null'] },
    notes: { description: 'Notes for the agent.' },
  };
  const story = {
    properties: Object.assign(
      spellings([...FLAG_KEYS, 'status'], {
        description: 'The done marker. The loop writes it.',
        default: false,
      }),
      ...Object.entries(parts).map(([part, schema]) => spellings(STORY_KEYS[part], schema)),
    ),
    defaultSnippets: [
      { label: 'Story', body: { id: '$1', title: '$2', priority: '^${3:1}', passes: false } },
    ],
  };
  const lists = each(LIST_KEYS, { description: 'The stories.', items: ref('story') });
  return {
    $schema,
    title: 'Ralph Loop plan',
    ...LENIENT,
    type: ['array', 'object'],
    items: ref('story'),
    properties: {
      branchName: { description: 'The branch on which the loop commits.', type: ['string', 'null'] },
      ...lists,
      ...each(GROUP_KEYS, {
        description: 'Groups, each with a list of stories.',
        items: { properties: lists },
      }),
    },
    definitions: { story, verifier },
  };
}

function configurationPage() {
  const items = Object.entries(configJsonSchema().properties).map(([key, schema]) => {
    const preset = 'default' in schema ? ` (\`${JSON.stringify(schema.default)}\`)` : '';
    return `- \`${key}\`${preset}: ${schema.description}\n`;
  });
  const page = fs.readFileSync(path.join(ROOT, 'docs/configuration.md'), 'utf8');
  return page.replace(/(?<=writes this list\. -->\n\n)(?:- .*\n)+/, () => items.join(''));
}

/** Pairs of an absolute path and what it should hold. */
export function generatedFiles() {
  const files = {
    'media/schemas/config.schema.json': JSON.stringify(configFileSchema()),
    'media/schemas/plan.schema.json': JSON.stringify(planFileSchema()),
    'docs/configuration.md': configurationPage(),
  };
  return Promise.all(
    Object.entries(files).map(async ([name, text]) => {
      const filepath = path.join(ROOT, name);
      return [filepath, await format(text, { ...(await resolveConfig(filepath)), filepath })];
    }),
  );
}

if (require.main === module) {
  generatedFiles().then((files) => {
    for (const [file, text] of files) fs.writeFileSync(file, text);
  });
}
