import { setTimeout as sleep } from "node:timers/promises";
import { SendMessageBatchCommand, type SQSClient } from "@aws-sdk/client-sqs";
import { slices } from "./aws-clients.ts";
import type { Queue } from "./store.ts";

const MAX_MESSAGES_PER_SEND = 10;
const MAX_RESENDS = 4;

export class SqsQueue<Message> implements Queue<Message> {
  constructor(
    private readonly client: SQSClient,
    private readonly url: string,
  ) {}

  async send(messages: readonly Message[]): Promise<void> {
    for (const slice of slices(messages, MAX_MESSAGES_PER_SEND)) await this.sendBatch(slice);
  }

  /** SQS answers 200 even when it refused some of the entries, so those are sent again. */
  private async sendBatch(messages: readonly Message[]): Promise<void> {
    let Entries = messages.map((message, index) => ({
      Id: `${index}`,
      MessageBody: JSON.stringify(message),
    }));
    for (let resends = 0; ; resends++) {
      const { Failed = [] } = await this.client.send(
        new SendMessageBatchCommand({ QueueUrl: this.url, Entries }),
      );
      if (Failed.length === 0) return;
      if (resends === MAX_RESENDS || Failed.some(({ SenderFault }) => SenderFault)) {
        throw Object.assign(new Error(`SQS refused ${Failed.length} messages`), { code: Failed[0].Code });
      }
      Entries = Entries.filter(({ Id }) => Failed.some((failure) => failure.Id === Id));
      await sleep(20 * 2 ** resends);
    }
  }
}
