import { execFile, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface CodeServer {
  /** Such as `http://127.0.0.1:41234`. */
  url: string;
  stop(): Promise<void>;
}

export interface ServerOptions {
  /** The folder that holds the settings, the installed extensions and the server's password. */
  profile: string;
  /** A `.vsix` to install first. */
  install?: string;
  flags?: string[];
  env?: Record<string, string>;
}

/** code-server's own Node and entry point, from conda-forge's layout or a standalone release's. */
function locate(): [node: string, entry: string] {
  const folder = process.env.CODE_SERVER_DIR ?? '';
  const layouts = [
    ['bin/node', 'share/code-server/out/node/entry.js'],
    ['lib/node', 'out/node/entry.js'],
  ] as const;
  const found = layouts.find(([, entry]) => folder && existsSync(join(folder, entry)));
  if (found) return [join(folder, found[0]), join(folder, found[1])];
  throw new Error(
    `CODE_SERVER_DIR (${folder || 'not set'}) holds no code-server. Install it with\n` +
      '  micromamba create -y -p DIR -c conda-forge code-server=4.114.0\n' +
      'and set CODE_SERVER_DIR to DIR.',
  );
}

/** Serves VS Code on a free loopback port. */
export async function startCodeServer(options: ServerOptions): Promise<CodeServer> {
  const [node, entry] = locate();
  const { profile, install, flags = [] } = options;
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', ...options.env };
  const base = [
    entry,
    `--config=${join(profile, 'config.yaml')}`,
    `--user-data-dir=${join(profile, 'data')}`,
    `--extensions-dir=${join(profile, 'extensions')}`,
  ];
  if (install) {
    await promisify(execFile)(node, [...base, '--install-extension', install, '--force'], { env });
  }

  const serve = [
    '--bind-addr=127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-getting-started-override',
    '--disable-proxy',
    '--ignore-last-opened',
  ];
  // Extension hosts outlive the server, so it gets a process group that can be ended as a whole.
  const server = spawn(node, [...base, ...serve, ...flags], { env, detached: true });
  const exited = new Promise<void>((resolve) => server.once('exit', () => resolve()));
  const interrupt = (): never => process.exit(130);
  function kill(): void {
    process.off('exit', kill).off('SIGINT', interrupt).off('SIGTERM', interrupt);
    try {
      process.kill(-server.pid!, 'SIGKILL');
    } catch {
      // The group has already ended.
    }
  }
  process.once('exit', kill).once('SIGINT', interrupt).once('SIGTERM', interrupt);

  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    function read(chunk: Buffer): void {
      log = (log + chunk.toString()).slice(-10_000);
      const address = /listening on (http:\/\/[\d.:]+)/.exec(log)?.[1];
      if (address) resolve(address);
    }
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.once('error', reject);
    void exited.then(() => reject(new Error(`code-server stopped before it listened:\n${log}`)));
  });

  return {
    url,
    stop() {
      kill();
      return exited;
    },
  };
}
