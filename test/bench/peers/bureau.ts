// Bureau as a contender: its built command, answered by the tests' model-written script.
import { answer, callOf, type Script } from '../../support/script';
import { textOf, type Responder } from './recorder';
import type { Bench, Setting } from './trial';

/** Every contender that asks is told of the same context window. */
export const WINDOW = '128000';

export function bureauResponder(script: Script = {}): Responder {
  return async ({ messages }) => {
    const [system = '', user = ''] = messages.map(textOf);
    const reply = await answer(script, callOf(system, user));
    return typeof reply === 'string' ? reply : JSON.stringify(reply);
  };
}

export async function runBureau({ cli }: Setting, { launch, origin }: Bench, ...args: string[]) {
  const env = {
    OPENAI_BASE_URL: `${origin}/v1`,
    OPENAI_API_KEY: 'x',
    BUREAU_MODEL: 'scripted',
    BUREAU_WINDOW: WINDOW,
  };
  const launched = await launch([process.execPath, cli, ...args, '--json'], { env });
  return { ...launched, ticket: JSON.parse(launched.stdout) };
}
