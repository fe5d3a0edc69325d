// The browser as microphone and loudspeaker.

import { say } from "./view.js";

const HEARING_RATE = 16000;
const PROBLEMS = {
  NotAllowedError: say("microphone-forbidden"),
  NotFoundError: say("microphone-missing"),
  NotReadableError: say("microphone-busy"),
};

let context, voiceMeter, microphone, worklet;
let playing = new Set(), playsUntil = 0, microphoneLevel = 0;

function levelOf(samples, fullScale) {
  const power = samples.reduce((sum, sample) => sum + (sample / fullScale) ** 2, 0) / samples.length;
  return Math.min(1, Math.max(0, (Math.log10(power + 1e-12) + 5) / 4));
}

// Call it from a click: browsers keep sound off until then. Returns the rate of the blocks.
export async function open(onBlock, onLost) {
  if (!navigator.mediaDevices || !window.AudioWorkletNode) {
    throw new Error(say("microphone-unsupported"));
  }
  close();
  if (!context) {
    context = new AudioContext();
    voiceMeter = new AnalyserNode(context, { fftSize: 1024 });
    voiceMeter.connect(context.destination);
  }
  context.resume();
  let stream;
  try {
    // Whisper does better without noise suppression.
    stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true, noiseSuppression: false, channelCount: 1 } });
    await (worklet ??= context.audioWorklet.addModule(new URL("capture.js", import.meta.url)));
  } catch (error) {
    stream?.getTracks().forEach((track) => track.stop());
    worklet = null;
    throw new Error(PROBLEMS[error.name] ?? say("microphone-failed"));
  }
  close();
  // Firefox cannot join a microphone to a context of another rate, so the samples are thinned here.
  const factor = Math.max(1, Math.floor(context.sampleRate / HEARING_RATE));
  const source = context.createMediaStreamSource(stream);
  const filter = new BiquadFilterNode(context, { type: "lowpass", frequency: 0.45 * context.sampleRate / factor });
  const capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit", processorOptions: { factor } });
  source.connect(filter).connect(capture).connect(context.destination);  // silent; Safari runs only what reaches the output
  capture.port.onmessage = ({ data }) => {
    microphoneLevel = levelOf(data, 32768);
    onBlock(data);
  };
  stream.getAudioTracks()[0].onended = onLost;
  microphone = { stream, source, capture };
  return Math.round(context.sampleRate / factor);
}

export function close() {
  if (microphone) {
    microphone.stream.getTracks().forEach((track) => track.stop());
    microphone.capture.port.onmessage = null;
    microphone.source.disconnect();
    microphone.capture.disconnect();
  }
  microphone = null;
  microphoneLevel = 0;
}

export const isOpen = () => Boolean(microphone);

// Four bytes of sample rate, then 16-bit samples.
export function play(data) {
  const samples = new Int16Array(data, 4);
  if (context && samples.length) queue(Float32Array.from(samples, (sample) => sample / 32768), new DataView(data).getUint32(0, true));
}

export function chime() {
  queue(Float32Array.from({ length: 12000 }, (_, at) => 0.2 * Math.sin(at / 4.8) * Math.exp(-at / 3000)), HEARING_RATE);
}

function queue(samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(voiceMeter);
  source.onended = () => playing.delete(source);
  playing.add(source);
  const start = Math.max(context.currentTime, playsUntil);
  source.start(start);
  playsUntil = start + buffer.duration;
}

export function hush() {
  playing.forEach((source) => source.stop());
  playsUntil = 0;
}

export function whenPlayed(then) {
  const seconds = context ? Math.max(0, playsUntil - context.currentTime) + (context.outputLatency || 0) : 0;
  setTimeout(then, 1000 * seconds);
}

// From 0 to 1.
export function level(ofInterviewer) {
  if (!ofInterviewer || !context) return microphoneLevel;
  const samples = new Float32Array(voiceMeter.fftSize);
  voiceMeter.getFloatTimeDomainData(samples);
  return levelOf(samples, 1);
}
