import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { modelsFromEnvironment } from '../../src/cli/environment';
import { openDesk, type Files } from '../support/desk';
import { startEndpoint } from '../support/endpoint';
import type { Call, Script } from '../support/script';

export { countTokens };

export function row(measure: string, figure: string | number, goal: string) {
  console.log(`${measure.padEnd(66)} ${String(figure).padStart(14)}   goal: ${goal}`);
}

export function percent(part: number, whole: number) {
  return `${((100 * part) / whole).toFixed(1)}%`;
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A runtime whose model is the scripted endpoint, reached through the real model layer. */
export async function wiredDesk(files: Files | string, script: Script = {}, delayMs = 0) {
  const endpoint = await startEndpoint(script, delayMs);
  const models = modelsFromEnvironment({ OPENAI_BASE_URL: endpoint.url, BUREAU_MODEL: 'scripted' });
  return { ...openDesk(files, {}, { models }), endpoint };
}

export function overheadOf({ system, body }: Call) {
  return (
    countTokens(system) +
    countTokens(JSON.stringify((body as { response_format: object }).response_format))
  );
}

/** Every o200k token that crossed the wire: messages, response format and reply. */
export function tokensOf(calls: Call[]) {
  return calls.reduce(
    (sum, call) => sum + overheadOf(call) + countTokens(call.user) + countTokens(call.reply!),
    0,
  );
}

/** The longest chain of calls in which each began after the one before it had ended. */
export function inSequence(calls: Call[]) {
  const depths = new Map<Call, number>();
  for (const call of calls) {
    const earlier = [...depths].filter(([other]) => other.endedAt! <= call.startedAt);
    depths.set(call, 1 + Math.max(0, ...earlier.map(([, depth]) => depth)));
  }
  return Math.max(...depths.values());
}
