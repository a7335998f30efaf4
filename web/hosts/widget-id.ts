/** A card's `widget-id`. A provider may repeat a call id, and an app that drops calls may repeat a seq. */
export function widgetId(conversation: string, resultSeq: number, callId: string): string {
  return `${conversation}/${resultSeq}/${callId}`;
}
