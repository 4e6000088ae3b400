import * as z from 'zod';
import { faultOfNetwork, faultOfResponse } from './fault';
import { type Endpoint, request, rootOf } from './network';
import { type ProviderId, providerAt } from './providers';

const Listing = z.object({
  // Ollama gives null when it has no models.
  data: z.array(z.object({ id: z.string(), owned_by: z.string().nullish() })).nullable(),
});
const NOT_FOR_CHAT = /embed|rerank|whisper|tts|dall-e|image|audio|realtime|transcribe|moderation/i;

export interface Served {
  provider: ProviderId;
  models: string[];
}

/** Asks a server what it is and which chat models it has. Rejects with a `Fault`. */
export async function survey(endpoint: Endpoint, signal: AbortSignal): Promise<Served> {
  try {
    const response = await request(endpoint, `${endpoint.url}/models`, signal);
    if (!response.ok) throw await faultOfResponse(response);
    const listed = Listing.parse(await response.json()).data ?? [];
    const models = listed.map(({ id }) => id).filter((id) => !NOT_FOR_CHAT.test(id));
    const owners = listed.map((model) => model.owned_by);
    return { provider: await identify(endpoint, owners, signal), models };
  } catch (error) {
    throw faultOfNetwork(error);
  }
}

async function identify(
  endpoint: Endpoint,
  owners: unknown[],
  signal: AbortSignal,
): Promise<ProviderId> {
  if (owners.includes('llamacpp')) return 'llamacpp';
  if (owners.includes('organization_owner')) return 'lmstudio';
  const byAddress = providerAt(endpoint.url);
  if (byAddress !== 'compatible') return byAddress;
  const greeting = await request(endpoint, `${rootOf(endpoint)}/`, signal)
    .then((response) => response.text())
    .catch(() => '');
  return greeting === 'Ollama is running' ? 'ollama' : 'compatible';
}
