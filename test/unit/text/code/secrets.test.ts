import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { maskSecrets, secretsIn } from '../../../../src/text/code/secrets';

/** Made at run time, so that no scanner finds a token in this file. */
function noise(length: number): string {
  const digest = createHash('sha512').update(String(length)).digest('base64');
  return digest.replace(/\W/g, '').slice(0, length);
}

const found = (text: string): [string, boolean][] =>
  secretsIn(text).map(({ start, end, certain }) => [text.slice(start, end), certain]);

describe('secrets in code', () => {
  it('is certain of well-known tokens, and reports each once', () => {
    const aws = `AKIA${noise(16).toUpperCase()}`;
    for (const token of [aws, `ghp_${noise(36)}`, `sk-proj-${noise(60)}`, `AIza${noise(35)}`]) {
      assert.deepEqual(found(`const token = "${token}";`), [[token, true]]);
    }
  });

  it('suspects a random value under a telling name', () => {
    const value = noise(24);
    for (const line of [
      `password = '${value}'`,
      `"apiKey": "${value}",`,
      `const SECRET: &str = "${value}";`,
      `client_secret: ${value}`,
      `postgres://app:${value}@db/app`,
    ]) {
      assert.deepEqual(found(line), [[value, false]], line);
    }
  });

  it('masks a password that a person chose, wherever settings keep one', () => {
    for (const line of [
      'password = hunter2',
      'password: "Summer2024!"',
      '  POSTGRES_PASSWORD: swordfish # for staging',
      'spring.datasource.password=swordfish',
      `{"password": "swordfish"}`,
      'Server=db;Pwd=hunter2;',
      'postgres://app:hunter2@db/app',
    ]) {
      const masked = line.replace(/hunter2|Summer2024!|swordfish/, (word) =>
        '*'.repeat(word.length),
      );
      assert.equal(maskSecrets(`${line}\nnext: 1\n`), `${masked}\nnext: 1\n`);
    }
  });

  it('passes over placeholders, names and hashes', () => {
    for (const line of [
      `id = "AKIA${'IOSFODNN7EXAMPLE'}"`,
      `token = "ghp_${'x'.repeat(36)}"`,
      'password = "${DB_PASSWORD_2}"',
      'password = hashed',
      'password = sha256(input)',
      'password = newPassword2',
      'password: string',
      'save({\n  password: hashed\n})',
      'password: "Password"',
      'OLDPWD=/home/user1',
      'apiKey: process.env.OPENAI_API_KEY',
      'key = "settings.oauth2.redirectUri"',
      `checksum = "${noise(40)}"`,
      `text.startsWith("-----BEGIN ${'PRIVATE'} KEY-----")`,
    ]) {
      assert.deepEqual(found(line), [], line);
    }
  });

  it('masks a private key, whole or cut short, and keeps every offset', () => {
    const head = `-----BEGIN ${'PRIVATE'} KEY-----\n${noise(64)}\n${noise(63)}`;
    for (const key of [head, `${head}\n-----END PRIVATE KEY-----`]) {
      const masked = maskSecrets(`a = """${key}"""\nb\n`);
      assert.equal(masked, `a = """${key.replace(/./g, '*')}"""\nb\n`);
      assert.deepEqual(secretsIn(masked), []);
    }
  });

  it('scans a megabyte of near misses without stalling', () => {
    for (const piece of [
      'a',
      'key=',
      'pwd=',
      'sk-proj-',
      '://a:',
      `-----BEGIN ${'PRIVATE'} KEY----- `,
    ]) {
      assert.deepEqual(secretsIn(piece.repeat(1e6 / piece.length)), []);
    }
  });
});
