export type JsonMode = 'json_schema' | 'json_object' | 'none';

export interface Provider {
  label: string;
  /** The base URL to offer. Capitals mark a part that only the user knows. */
  url: string;
  /** Recognises the provider by an endpoint's host and port. */
  host?: RegExp;
  /** A program that the user runs, rather than a service. */
  local: boolean;
  /** The ways to ask for JSON, best first. The next is tried when one is refused. */
  json: JsonMode[];
  limitField: 'max_tokens' | 'max_completion_tokens';
  /** Whether token counts must be asked for with `stream_options`. */
  askForUsage: boolean;
  reasoningTokens: number;
  concurrency: number;
  /** Where the terminal finds the key. */
  keyVariable?: string;
  /** Further fields of every request. */
  extra?: Record<string, unknown>;
}

const hosted = {
  local: false,
  json: ['json_schema', 'json_object', 'none'],
  limitField: 'max_tokens',
  askForUsage: true,
  reasoningTokens: 0,
  concurrency: 8,
} satisfies Partial<Provider>;

// Small models ramble at their servers' default temperature. Hosted ones may refuse to have it set.
export const LOCAL_TEMPERATURE = 0.3;

const local = {
  ...hosted,
  local: true,
  concurrency: 1,
  extra: { temperature: LOCAL_TEMPERATURE },
} satisfies Partial<Provider>;

const table = {
  openai: {
    ...hosted,
    label: 'OpenAI',
    url: 'https://api.openai.com/v1',
    host: /^api\.openai\.com$/,
    limitField: 'max_completion_tokens',
    reasoningTokens: 4096,
  },
  azure: {
    ...hosted,
    label: 'Azure OpenAI',
    url: 'https://RESOURCE.openai.azure.com/openai/v1',
    host: /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/,
    limitField: 'max_completion_tokens',
    reasoningTokens: 4096,
    keyVariable: 'AZURE_OPENAI_API_KEY',
  },
  anthropic: {
    ...hosted,
    label: 'Anthropic',
    url: 'https://api.anthropic.com/v1',
    host: /^api\.anthropic\.com$/,
    json: ['json_schema', 'none'],
    keyVariable: 'ANTHROPIC_API_KEY',
  },
  gemini: {
    ...hosted,
    label: 'Gemini',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    host: /^generativelanguage\.googleapis\.com$/,
    reasoningTokens: 4096,
    keyVariable: 'GEMINI_API_KEY',
  },
  deepseek: {
    ...hosted,
    label: 'DeepSeek',
    url: 'https://api.deepseek.com',
    host: /^api\.deepseek\.com$/,
    json: ['json_object', 'none'],
    reasoningTokens: 4096,
    keyVariable: 'DEEPSEEK_API_KEY',
  },
  glm: {
    ...hosted,
    label: 'GLM',
    url: 'https://api.z.ai/api/paas/v4',
    host: /^(api\.z\.ai|open\.bigmodel\.cn)$/,
    json: ['json_object', 'none'],
    askForUsage: false,
    reasoningTokens: 4096,
    keyVariable: 'ZAI_API_KEY',
  },
  qwen: {
    ...hosted,
    label: 'Qwen',
    url: 'https://WORKSPACE.REGION.maas.aliyuncs.com/compatible-mode/v1',
    host: /(^dashscope[\w-]*|\.maas)\.aliyuncs\.com$/,
    json: ['json_object', 'none'],
    keyVariable: 'DASHSCOPE_API_KEY',
    // Many of its models have no JSON mode while they think.
    extra: { enable_thinking: false },
  },
  openrouter: {
    ...hosted,
    label: 'OpenRouter',
    url: 'https://openrouter.ai/api/v1',
    host: /^openrouter\.ai$/,
    reasoningTokens: 4096,
    keyVariable: 'OPENROUTER_API_KEY',
  },
  ollama: { ...local, label: 'Ollama', url: 'http://127.0.0.1:11434/v1', host: /:11434$/ },
  lmstudio: {
    ...local,
    label: 'LM Studio',
    url: 'http://127.0.0.1:1234/v1',
    host: /:1234$/,
    json: ['json_schema', 'none'],
  },
  llamacpp: { ...local, label: 'llama.cpp', url: 'http://127.0.0.1:9931/v1', host: /:9931$/ },
  compatible: { ...hosted, label: 'OpenAI-compatible server', url: '' },
} satisfies Record<string, Provider>;

export type ProviderId = keyof typeof table;
export const PROVIDERS: Record<ProviderId, Provider> = table;
export const PROVIDER_IDS = Object.keys(table) as ProviderId[];

export function providerAt(url: string): ProviderId {
  const { host } = new URL(url);
  return PROVIDER_IDS.find((id) => PROVIDERS[id].host?.test(host)) ?? 'compatible';
}
