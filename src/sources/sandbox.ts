import { t } from '@vscode/l10n';
import type { QuickJSWASMModule } from 'quickjs-emscripten-core';
import type { Calculate } from '../core/ports';

const MAX_SCRIPT_LENGTH = 2000;
const MAX_BYTES = 8_000_000;
/** The engine asks whether to go on about every 10,000 operations, so a busy machine changes nothing. */
const MAX_POLLS = 50;

let engine: Promise<QuickJSWASMModule> | undefined;

async function loadEngine(): Promise<QuickJSWASMModule> {
  const { newQuickJSWASMModuleFromVariant } = await import('quickjs-emscripten-core');
  return newQuickJSWASMModuleFromVariant(import('@jitl/quickjs-singlefile-cjs-release-sync'));
}

/** Runs a script in QuickJS, compiled to WebAssembly. It is given no files, network or host object. */
export const calculate: Calculate = async (script) => {
  if (script.length > MAX_SCRIPT_LENGTH) {
    throw new Error(t`its script is over ${MAX_SCRIPT_LENGTH} characters.`);
  }
  let polls = 0;
  const runtime = (await (engine ??= loadEngine())).newRuntime({
    memoryLimitBytes: MAX_BYTES,
    maxStackSizeBytes: 100_000,
    interruptHandler: () => ++polls > MAX_POLLS,
  });
  // Arithmetic needs no clock, and no patterns, which can run for ever between two polls.
  const context = runtime.newContext({ intrinsics: { BaseObjects: true, Eval: true } });
  try {
    const result = context.evalCode(script, 'script', { type: 'global' });
    const value = (result.error ?? result.value).consume((handle) =>
      !result.error && context.typeof(handle) === 'number' ? context.getNumber(handle) : NaN,
    );
    if (Number.isFinite(value)) return value;
    throw new Error(
      polls > MAX_POLLS ? t`its script ran too long.` : t`its script gave no number.`,
    );
  } finally {
    context.dispose();
    runtime.dispose();
  }
};
