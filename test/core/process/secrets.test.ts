import assert from 'node:assert/strict';
import { maskSecrets, Secrets } from '../../../src/core/process/secrets';

const mask = (env, text) => new Secrets(env).mask(text);

describe('secrets', () => {
  for (const [name, value] of [
    ['ANTHROPIC_API_KEY', 'sk-fake-0123456789'],
    ['GH_TOKEN', 'ghp_fake0123'],
    ['npm_config__authToken', 'fake-0123-4567'],
    ['PGPASSWORD', 'p@$$w0rd$&'],
    ['AWS_SECRET_ACCESS_KEY', `/${'Fake0/'.repeat(6)}abc`],
    ['ConnectionStrings__Default', 'Server=db;Password=fake'],
  ]) {
    it(`masks ${name}`, () => assert.equal(mask({ [name]: value }, `${value} ${value}.`), '*** ***.'));
  }

  for (const [name, value] of [
    ['USE_TOKEN', 'true'],
    ['POSTGRES_PASSWORD', 'postgres'],
    ['MAX_OUTPUT_TOKENS', '1000000000000'],
    ['TOKEN_TTL', '86400000'],
    ['GOOGLE_APPLICATION_CREDENTIALS', '/home/me/key.json'],
    ['SIGNING_KEY', 'C:\\keys\\release.snk'],
    ['TOKEN_FILE', 'config/token.txt'],
    ['GIT_CONFIG_KEY_0', 'safe.directory'],
    ['GIT_AUTHOR_EMAIL', 'someone@example.com'],
    ['AUTH_URL', 'https://example.com'],
    ['KEYBOARD', 'jp106-layout'],
  ]) {
    it(`leaves ${name}`, () => assert.equal(mask({ [name]: value }, value), value));
  }

  it("masks a URL's password, whatever the variable is called", () => {
    const url = 'postgres://app:fake-pw-123@db/app';
    assert.equal(mask({ DATABASE_URL: url }, url), 'postgres://app:***@db/app');
  });

  it('masks a secret inside JSON, and one of several lines', () => {
    assert.equal(mask({ SECRET: 'fake"01\\23' }, JSON.stringify(['fake"01\\23'])), '["***"]');
    assert.equal(mask({ PRIVATE_KEY: 'FAKE0line1\r\nFAKE0line2' }, '> FAKE0line2'), '> ***');
  });

  it('masks the whole of a secret that contains another', () => {
    assert.equal(mask({ A_TOKEN: 'fake-0123', B_TOKEN: 'fake-0123-4567' }, 'fake-0123-4567'), '***');
  });

  it('follows the current environment', () => {
    process.env.RALPH_TEST_TOKEN = 'fake-0123';
    const masked = maskSecrets('fake-0123');
    delete process.env.RALPH_TEST_TOKEN;
    assert.deepEqual([masked, maskSecrets('fake-0123')], ['***', 'fake-0123']);
  });
});
