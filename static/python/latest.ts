// Keeps a live picture up to date. One request is out at a time, and the next is made from the newest
// state, so a fast drag never queues stale frames.
import { Interrupted, python } from "./client.ts";
import type { Reply, Request } from "./protocol.ts";
import { explainWait } from "./status.ts";

interface Picture<Result> {
  stage: HTMLElement;
  /** Where to say why a frame is late. */
  wait: HTMLElement;
  request(): Request;
  /** The next frame is not asked for until this one is drawn. */
  show(reply: Reply<Result>): Promise<void>;
  interrupted(message: string): void;
}

export class Latest<Result> {
  private readonly picture: Picture<Result>;
  private wanted = false;
  private stale = false;
  private stopCurrent?: () => void;

  constructor(picture: Picture<Result>) {
    this.picture = picture;
  }

  get busy(): boolean {
    return Boolean(this.stopCurrent);
  }

  refresh(): void {
    this.wanted = true;
    if (!this.stopCurrent) void this.catchUp();
  }

  /** The frame that is on its way belongs to a picture that has been replaced. */
  disregard(): void {
    this.stale = true;
  }

  stop(): void {
    this.wanted = false;
    this.stopCurrent?.();
  }

  private async catchUp(): Promise<void> {
    this.picture.stage.ariaBusy = "true";
    while (this.wanted) {
      this.wanted = this.stale = false;
      const ticket = python.request<Result>(this.picture.request());
      this.stopCurrent = ticket.stop;
      const stopExplaining = explainWait(this.picture.wait, ticket, () => "Computing…", true);
      try {
        const reply = await ticket.reply.finally(stopExplaining);
        if (!this.stale) await this.picture.show(reply);
      } catch (error) {
        if (!(error instanceof Interrupted)) throw error;
        this.wanted = false;
        this.picture.interrupted(error.message);
      } finally {
        this.stopCurrent = undefined;
      }
    }
    this.picture.stage.ariaBusy = "false";
  }
}
