// Runs on the audio thread. Thins the microphone's samples by a whole factor, and posts them 20 ms at a time.
registerProcessor("capture", class extends AudioWorkletProcessor {
  constructor({ processorOptions: { factor } }) {
    super();
    this.factor = factor;
    this.block = new Int16Array(Math.round(sampleRate / factor / 50));
    this.filled = this.summed = this.sum = 0;
  }

  process([[samples]]) {
    for (const sample of samples ?? []) {
      this.sum += sample;
      if (++this.summed < this.factor) continue;
      this.block[this.filled++] = Math.max(-1, Math.min(1, this.sum / this.factor)) * 32767;
      this.summed = this.sum = 0;
      if (this.filled === this.block.length) {
        this.port.postMessage(this.block);
        this.filled = 0;
      }
    }
    return true;
  }
});
