import { t } from '@vscode/l10n';
import type { Backend, Call, Ending, Profile } from './backend';
import { streamChat } from './chat';
import { bodyOf, type Dialect, stepDown } from './dialect';
import { Fault, faultOfNetwork } from './fault';
import { type Endpoint, isLocal } from './network';
import { ollamaWindow, streamOllama } from './ollama';
import { listed } from './prices';
import { type ProviderId, PROVIDERS } from './providers';
import { ASSUMED_WINDOW, loadedWindow } from './window';

/** A model behind HTTP. It adapts its requests to what the server turns out to accept. */
export class ServerBackend implements Backend {
  readonly endpoint: string;
  readonly local: boolean;
  readonly concurrency: number;
  private dialect: Dialect;
  private proven = false;
  private known: Promise<Profile> | undefined;

  constructor(
    readonly name: string,
    private readonly server: Endpoint,
    private provider: ProviderId,
    private readonly toldWindow?: number,
  ) {
    const row = PROVIDERS[provider];
    this.endpoint = server.url;
    this.local = row.local || isLocal(server.url);
    this.concurrency = row.concurrency;
    this.dialect = row;
  }

  profile(): Promise<Profile> {
    this.known ??= this.lookUp().catch(async (error: unknown) => {
      this.known = undefined;
      throw await this.withoutKey(faultOfNetwork(error));
    });
    return this.known;
  }

  async send(call: Call): Promise<Ending> {
    try {
      return this.provider === 'ollama'
        ? await streamOllama(this.server, this.name, (await this.profile()).window, call)
        : await this.chat(call);
    } catch (error) {
      throw error instanceof Fault ? await this.withoutKey(error) : error;
    }
  }

  private async chat(call: Call): Promise<Ending> {
    // A model name alone means OpenAI, and the user's text must not go there only to be refused.
    if (!this.local && this.provider !== 'compatible' && !(await this.server.key())) {
      throw new Fault('setup', t`No API key is set for it. Set one, or set another endpoint.`);
    }
    const { dialect } = this;
    try {
      const body = bodyOf(this.name, call, dialect);
      const ending = await streamChat(this.server, body, call, (mark) => this.recognise(mark));
      this.proven = true;
      return ending;
    } catch (error) {
      throw error instanceof Fault ? this.adjust(dialect, error) : error;
    }
  }

  private async lookUp(): Promise<Profile> {
    const { name, server, provider, toldWindow } = this;
    const { reasoningTokens, local } = PROVIDERS[provider];
    if (provider === 'ollama') {
      return { window: await ollamaWindow(server, name, toldWindow), reasoningTokens };
    }
    const { window, price } = local
      ? { window: toldWindow ?? (await loadedWindow(provider, server, name)), price: undefined }
      : await listed(server.url, name);
    return { window: toldWindow ?? window ?? ASSUMED_WINDOW, reasoningTokens, price };
  }

  /** Ollama on an unusual port gives itself away in its first chunk, whose prompt it may have cut. */
  private recognise(fingerprint: string): void {
    // A hosted gateway may pass the mark on, but has none of Ollama's own API behind it.
    if (fingerprint !== 'fp_ollama' || !this.local) return;
    this.provider = 'ollama';
    this.known = undefined;
    throw new Fault('adjusted', t`The server is Ollama, which needs its own API.`);
  }

  private adjust(used: Dialect, fault: Fault): Fault {
    const next = stepDown(used, fault, this.proven);
    if (!next) {
      // No dialect helped, so none was at fault: the next request starts from the best again.
      if (!this.proven && fault.kind === 'declined') this.dialect = PROVIDERS[this.provider];
      return fault;
    }
    // Parallel requests are refused together, and must step down once between them.
    if (this.dialect === used) this.dialect = next;
    return new Fault('adjusted', fault.message, fault.details);
  }

  /** Some servers quote the key that they refuse, and messages end up in journals and logs. */
  private async withoutKey(fault: Fault): Promise<Fault> {
    const key = await this.server.key();
    if (!key || key.length < 8) return fault;
    return new Fault(fault.kind, fault.message.replaceAll(key, '[key]'), fault.details);
  }
}
