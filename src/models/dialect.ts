import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import type { Call } from './backend';
import type { Fault } from './fault';
import type { Provider } from './providers';

/** The parts of a request that endpoints disagree on. It starts as the provider's row. */
export interface Dialect extends Pick<Provider, 'json' | 'limitField' | 'askForUsage' | 'extra'> {
  /** The largest output limit that the model accepts, once it has said so. */
  largestLimit?: number;
}

const STATED_LIMIT = /max_\w*tokens.*?(?:at most |equal to `?|\[1, ?|\d > )(\d{3,})/;

export function bodyOf(
  model: string,
  call: Call,
  dialect: Dialect,
): ChatCompletionCreateParamsStreaming {
  const body: ChatCompletionCreateParamsStreaming = {
    model,
    messages: call.messages,
    stream: true,
    [dialect.limitField]: Math.min(call.maxTokens, dialect.largestLimit ?? Infinity),
    ...dialect.extra,
  };
  if (dialect.askForUsage) body.stream_options = { include_usage: true };
  const [mode] = dialect.json;
  if (mode === 'json_object') body.response_format = { type: mode };
  if (mode === 'json_schema') {
    const schema = { name: 'reply', strict: true, schema: call.schema };
    body.response_format = { type: mode, json_schema: schema };
  }
  return body;
}

/**
 * The dialect to try after a refusal, if another could help. Until a dialect has worked once, a
 * refusal that names nothing is put down to the JSON mode, the field least widely supported.
 */
export function stepDown(dialect: Dialect, fault: Fault, proven: boolean): Dialect | undefined {
  if (fault.kind !== 'declined' && fault.kind !== 'transient') return undefined;
  const { status, said } = fault.details;
  if (status === undefined || said === undefined) return undefined;

  const largestLimit = Number(STATED_LIMIT.exec(said)?.[1]);
  if (largestLimit) return dialect.largestLimit ? undefined : { ...dialect, largestLimit };
  if (said.includes(dialect.limitField) && /support|unknown|unrecognized|permitted/i.test(said)) {
    const other = dialect.limitField === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens';
    return { ...dialect, limitField: other };
  }
  if (dialect.askForUsage && /stream_options|include_usage/.test(said)) {
    return { ...dialect, askForUsage: false };
  }
  if (Object.keys(dialect.extra ?? {}).some((field) => said.includes(field))) {
    return { ...dialect, extra: undefined };
  }
  const named = /response[_ ]format|schema|json[_ ](object|mode)|structured|grammar/i.test(said);
  const suspected = !proven && [400, 422].includes(status) && !/filter|max_\w*tokens/i.test(said);
  if (dialect.json.length > 1 && (named || suspected)) {
    return { ...dialect, json: dialect.json.slice(1) };
  }
  return undefined;
}
