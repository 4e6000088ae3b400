import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { download } from '../../src/models/builtin/download';
import { patientFetch } from '../../src/models/network';

export const MODEL = 'smollm2-360m';
const SOURCE = 'HuggingFaceTB/SmolLM2-360M-Instruct';
const FILES = [
  'config.json',
  'generation_config.json',
  'special_tokens_map.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
];
const CACHE = resolve(process.env.BUREAU_LIVE_CACHE ?? join(__dirname, '../../.cache/live'));
export const GGUF = join(CACHE, `${MODEL}.gguf`);

export interface Running {
  url: string;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function start(
  port: number,
  [program, ...args]: string[],
  env = process.env,
): Promise<Running> {
  const child = spawn(program!, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (data) => (log = (log + data).slice(-2000)));
  await once(child, 'spawn').catch(() => {
    throw new Error(`The live tests need ${program} on PATH. conda-forge has it.`);
  });
  const exited = once(child, 'exit');
  const stop = async (): Promise<void> => {
    child.kill();
    await exited;
  };

  const url = `http://127.0.0.1:${port}/v1`;
  for (let tries = 0; tries < 300 && child.exitCode === null; tries++) {
    const response = await fetch(`${url}/models`).catch(() => undefined);
    if (response?.ok) return { url, stop };
    await sleep(200);
  }
  await stop();
  throw new Error(`${program} did not start:\n${log}`);
}

function ollamaSettings(host: string): NodeJS.ProcessEnv {
  const own = { OLLAMA_HOST: host, OLLAMA_MODELS: join(CACHE, 'ollama'), OLLAMA_NO_CLOUD: '1' };
  return { ...process.env, ...own };
}

export async function startOllama(): Promise<Running> {
  const port = await freePort();
  return start(port, ['ollama', 'serve'], ollamaSettings(`127.0.0.1:${port}`));
}

export async function startLlamaCpp(): Promise<Running> {
  const port = await freePort();
  // The least that Bureau says it needs.
  const options = ['--host', '127.0.0.1', '--port', String(port), '--ctx-size', '4096'];
  // On a busy machine, several threads spend most of their time waiting for each other.
  return start(port, ['llama-server', '--model', GGUF, '--threads', '1', ...options]);
}

/** Fetches the publisher's weights with Bureau's own downloader, and has Ollama quantize them. */
export async function obtainModel(): Promise<void> {
  if (existsSync(GGUF)) return;
  const source = join(CACHE, 'source');
  mkdirSync(source, { recursive: true });
  const hub = process.env.HF_ENDPOINT ?? 'https://huggingface.co';
  for (const file of FILES.filter((name) => !existsSync(join(source, name)))) {
    await download({
      url: `${hub}/${SOURCE}/resolve/main/${file}`,
      path: join(source, file),
      fetch: patientFetch(process.env),
      signal: AbortSignal.timeout(240_000),
      onProgress: () => undefined,
    });
  }

  const recipe = join(CACHE, 'Modelfile');
  writeFileSync(recipe, `FROM ${source}\nPARAMETER num_thread 1\n`);
  const server = await startOllama();
  try {
    const env = ollamaSettings(new URL(server.url).host);
    const ollama = (...args: string[]) => promisify(execFile)('ollama', args, { env });
    await ollama('create', MODEL, '--quantize', 'q8_0', '--file', recipe);
    const { stdout } = await ollama('show', '--modelfile', MODEL);
    copyFileSync(/^FROM (.+)$/m.exec(stdout)![1]!, `${GGUF}.part`);
    renameSync(`${GGUF}.part`, GGUF);
    rmSync(source, { recursive: true });
  } finally {
    await server.stop();
  }
}
