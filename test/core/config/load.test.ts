import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { CONFIG_FILE, loadConfig, parseConfig } from '../../../src/core/config/load';
import { configSchema } from '../../../src/core/config/schema';
import { verifierLabel } from '../../../src/core/config/verifier';
import { RalphError } from '../../../src/core/error';
import { Sandbox } from '../../support/sandbox';

const parse = (text) => parseConfig('/config.json', Buffer.from(text));
const rootWith = (config) => new Sandbox().write({ [CONFIG_FILE]: config }).root;

describe('loadConfig', () => {
  it('gives the defaults without a file, and for an empty one', () => {
    const defaults = loadConfig(new Sandbox().root);
    assert.deepEqual([defaults.maxAttempts, defaults.branch, defaults.verifiers], [3, 'auto', undefined]);
    assert.deepEqual(loadConfig(rootWith('// nothing yet\n')), defaults);
  });

  it('takes a file of 1 MB, and refuses a larger one by its name without reading it', () => {
    const root = rootWith('{ "maxAttempts": 7 }'.padEnd(1 << 20));
    const file = path.join(root, CONFIG_FILE);
    assert.equal(loadConfig(root).maxAttempts, 7);
    // No buffer holds the second size.
    for (const size of [2 ** 20 + 1, 2 ** 33]) {
      fs.truncateSync(file, size);
      assert.throws(() => loadConfig(root), { code: 'config', message: /larger than 1 MB/, place: { file } });
    }
  });

  it('lets flags win over the file, and the file over settings', () => {
    const config = loadConfig(
      rootWith({ maxAttempts: 2, maxHours: 2 }),
      { maxHours: 1, maxAttempts: undefined },
      { maxAttempts: 5, maxCost: 5, model: '', verifiers: [], agent: null },
    );
    assert.deepEqual([config.maxHours, config.maxAttempts, config.maxCost], [1, 2, 5]);
    assert.deepEqual([config.model, config.verifiers, config.agent], [undefined, undefined, undefined]);
  });

  it("does not hand one agent's model and arguments to another", () => {
    const root = rootWith({ agent: 'claude', model: 'opus', agentArgs: ['--x'] });
    const [other, same] = [loadConfig(root, { agent: 'codex' }), loadConfig(root, { agent: 'claude' })];
    assert.deepEqual(
      [other.model, other.agentArgs, same.model, same.agentArgs],
      [undefined, [], 'opus', ['--x']],
    );
  });

  it('says when the fault is in the settings', () => {
    assert.throws(() => loadConfig(new Sandbox().root, {}, { maxAttempts: 0 }), /settings.*maxAttempts/);
  });
});

describe('parseConfig', () => {
  const clean = '{ "agent": "claude", "maxAttempts": 2, "requireProof": true, "verifiers": ["テスト"] }';
  const forms = {
    'a byte order mark': `\ufeff${clean}`,
    'UTF-16': Buffer.from(clean, 'utf16le'),
    'comments and trailing commas': `// mine\r\n${clean.replace('] }', ',], /* end */ }')}`,
    'a code fence': `\`\`\`json\n${clean}\n\`\`\`\n`,
    'wide spaces': clean.replaceAll(' ', '\u3000'),
    'loose spelling':
      '{ "$schema": "x", "Agent": "Claude", "max_attempts": "２", "requireproof": "True", "verifiers": "テスト", "model": null }',
  };
  for (const [name, form] of Object.entries(forms)) {
    it(`reads ${name}`, () => {
      assert.deepEqual(parse(form), {
        agent: 'claude',
        maxAttempts: 2,
        requireProof: true,
        verifiers: [{ run: 'テスト' }],
      });
    });
  }

  for (const [text, column, words] of [
    ['{ "maxIteration": 3 }', 3, /Unknown key.*Did you mean "maxIterations"/],
    ['{ "verify": [] }', 3, /Did you mean "verifiers"/],
    ['{ "agent": "cluade" }', 12, /Did you mean "claude"/],
    ['{ "maxAttempts": 1.5 }', 18, /whole number/],
    ['{ "agentTimeoutSeconds": 1e9 }', 26, /at most/],
    ['{ "verifiers": [{ "run": "a", "timeout": 1 }] }', 31, /"timeoutSeconds"/],
    ['{ "verifiers": [{ "when": "final" }] }', 17, /needs a value for "run"/],
    ['{ "agent": { "command": "node agent.js" } }', 25, /a list/],
    ['{ "model": "a", "Model": "b" }', 17, /twice/],
    ['{ "model": "a" "agent": "b" }', 16, /comma/],
    ['[]', 1, /Expected an object/],
  ]) {
    it(`refuses ${text}`, () => {
      assert.throws(
        () => parse(`\n${text}`),
        (error) => {
          assert.deepEqual([error.code, error.place], ['config', { file: '/config.json', line: 2, column }]);
          assert.match(`${error.message} ${error.remedy}`, words);
          return true;
        },
      );
    });
  }

  it('lets nothing through that the schema forbids', () => {
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(0, -1, 1.5, '', [''], { command: [] }),
    );
    const keys = fc.constantFrom(...Object.keys(configSchema.shape));
    fc.assert(
      fc.property(keys, value, (key, given) => {
        try {
          return configSchema.safeParse(parse(JSON.stringify({ [key]: given }))).success;
        } catch (error) {
          return error instanceof RalphError;
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('verifierLabel', () => {
  it('is the command, or what must be absent', () => {
    const verifiers = [{ run: 'npm test' }, { absent: 'TODO' }, { absent: 'TODO', in: ['a/**', 'b'] }];
    assert.deepEqual(verifiers.map(verifierLabel), ['npm test', 'absent "TODO"', 'absent "TODO" in a/**, b']);
  });
});
