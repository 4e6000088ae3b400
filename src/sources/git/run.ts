import { t } from '@vscode/l10n';
import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { BureauError } from '../../core/errors';

interface Options {
  input?: string;
  /** Git is stopped once it has printed this many bytes. */
  maxBytes?: number;
  config?: Record<string, string>;
}

interface Outcome {
  status: number | null;
  output: Buffer;
  complaint: string;
}

const CONFIG = {
  'core.fsmonitor': '',
  'core.warnAmbiguousRefs': 'false',
  'i18n.logOutputEncoding': 'UTF-8',
};

const ENVIRONMENT = {
  LC_ALL: 'C',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_REPLACE_OBJECTS: '1',
  // A partial clone fetches what it lacks, through whatever program its config names.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  // Hooks set these. GIT_INDEX_FILE stays: in a hook, it holds what is about to be committed.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_LITERAL_PATHSPECS: undefined,
  GIT_CONFIG_PARAMETERS: undefined,
  GIT_CONFIG: undefined,
};

/** Unlike `-c`, the environment can carry a key with `=` in it. */
function environmentWith(config: Record<string, string>): NodeJS.ProcessEnv {
  const environment: NodeJS.ProcessEnv = { ...process.env, ...ENVIRONMENT };
  let count = Number(environment.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of Object.entries({ ...CONFIG, ...config })) {
    environment[`GIT_CONFIG_KEY_${count}`] = key;
    environment[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...environment, GIT_CONFIG_COUNT: String(count) };
}

/** Runs git so that it writes nothing and fetches nothing. The caller judges the exit status. */
export function tryGit(root: string, args: string[], options: Options = {}): Promise<Outcome> {
  const { input, maxBytes = Infinity, config = {} } = options;
  return new Promise((resolve, reject) => {
    const child = spawn('git', ['-C', root, ...args], {
      // Windows looks for a program in the working folder first, so that is not the repository.
      cwd: dirname(process.execPath),
      env: environmentWith(config),
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    let size = 0;
    let complaint = '';
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) child.kill();
    });
    child.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
    child.on('error', ({ message }) => {
      reject(
        new BureauError(
          'usage',
          t`git could not be started (${message}). Install git 2.31 or later, and put it on the PATH.`,
        ),
      );
    });
    child.on('close', (status) => {
      const output = Buffer.concat(chunks, Math.min(size, maxBytes));
      resolve({ status: size > maxBytes ? 0 : status, output, complaint: complaint.trim() });
    });
    // If git leaves without reading its input, the exit status says why.
    child.stdin.on('error', () => undefined).end(input);
  });
}

export async function git(root: string, args: string[], options?: Options): Promise<Buffer> {
  const { status, output, complaint } = await tryGit(root, args, options);
  if (status === 0) return output;
  throw failureOf(root, args, complaint);
}

export function failureOf(root: string, args: string[], complaint: string): BureauError {
  return new BureauError(
    'usage',
    /promisor|lazy fetch/.test(complaint)
      ? t`This partial clone lacks files of the change, and Bureau fetches nothing. Clone it without "--filter".`
      : t`git ${args[0]!} failed in ${root}: ${complaint}`,
  );
}

/** The answer to a question that may have none. */
export async function ask(root: string, args: string[]): Promise<string | undefined> {
  const { status, output } = await tryGit(root, args);
  return status === 0 ? output.toString().trim() : undefined;
}

/** The fields of output that was asked for with `-z`. */
export function fieldsOf(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

/** Config that turns off every filter, which git would run to compare a working file. */
export async function withoutFilters(root: string): Promise<Record<string, string>> {
  const keys = fieldsOf(await git(root, ['config', '-z', '--list', '--name-only']));
  const filters = keys.flatMap((key) => /^filter\..*\./s.exec(key) ?? []);
  const settings = ['clean', 'smudge', 'process', 'required'];
  return Object.fromEntries(filters.flatMap((filter) => settings.map((key) => [filter + key, ''])));
}
