// The process that runs the built-in model, so that its work and its crashes stay out of the editor.
import { availableParallelism } from 'node:os';
import type { ChatHistoryItem, GbnfJsonObjectSchema, LlamaChat } from 'node-llama-cpp';
import { messageOf } from '../../core/errors';
import type { Message } from '../backend';
import { LOCAL_TEMPERATURE } from '../providers';
import type { Order, Report } from './protocol';

async function load(modelPath: string, window: number): Promise<LlamaChat> {
  const { getLlama, LlamaChat, LlamaLogLevel, resolveChatWrapper } = await import('node-llama-cpp');
  const llama = await getLlama({
    build: 'never',
    gpu: { type: 'auto', exclude: ['cuda'] },
    logLevel: LlamaLogLevel.error,
  });
  // The default is at least four threads, which on fewer cores spend their time waiting in turn.
  llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism());
  const model = await llama.loadModel({ modelPath });
  const contextSize = Math.min(window, model.trainContextSize);
  const context = await model.createContext({ contextSize });
  const chatWrapper = resolveChatWrapper(model, {
    customWrapperSettings: { qwen: { thoughts: 'discourage' } },
  });
  return new LlamaChat({ contextSequence: context.getSequence(), chatWrapper });
}

async function answer(chat: LlamaChat, { messages, schema, maxTokens }: Order): Promise<Report> {
  const chatHistory = [...messages, { role: 'assistant', content: '' } as const].map(turnOf);
  const { contextText } = chat.chatWrapper.generateContextState({ chatHistory });
  const input = contextText.tokenize(chat.model.tokenizer).length;
  // Given too much, the library would drop the start of the prompt to make room.
  const window = chat.context.contextSize;
  const room = window - input - 2;
  if (room < maxTokens / 2) return { type: 'overflow', window };

  // Its grammars know a choice only as `oneOf`.
  const shape = JSON.stringify(schema).replaceAll('"anyOf":', '"oneOf":');
  const grammar = await chat.model.llama.createGrammarForJsonSchema(
    JSON.parse(shape) as GbnfJsonObjectSchema,
  );
  let output = 0;
  const { metadata } = await chat.generateResponse(chatHistory, {
    grammar,
    maxTokens: Math.min(maxTokens, room),
    temperature: LOCAL_TEMPERATURE,
    onToken: (tokens) => (output += tokens.length),
    onTextChunk: (piece) => report({ type: 'text', piece }),
  });
  const reason = metadata.stopReason === 'maxTokens' ? 'length' : 'stop';
  return { type: 'done', ending: { reason, tokens: { input, output } } };
}

function turnOf({ role, content }: Message): ChatHistoryItem {
  if (role === 'assistant') return { type: 'model', response: content ? [content] : [] };
  return { type: role, text: content };
}

function report(message: Report): void {
  process.send?.(message);
}

let loading: Promise<LlamaChat> | undefined;

process.on('message', (order: Order) => {
  const [path = '', window] = process.argv.slice(2);
  loading ??= load(path, Number(window));
  loading
    .then(
      (chat) => answer(chat, order),
      (error: unknown): Report => ({ type: 'unloadable', message: messageOf(error) }),
    )
    .then(report, (error: unknown) => report({ type: 'failed', message: messageOf(error) }));
});
// An orderly exit would wait for the native thread, which can be minutes from the end of a prompt.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
