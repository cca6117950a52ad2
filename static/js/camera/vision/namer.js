// Decides which candidates are indices, and what they say. The net is training/learning/namer.py.

import { crop } from "./crops.js";
import { sigmoid } from "./nets.js";
import { moved, offset, withoutRepeats } from "./poses.js";

const WORTH_A_SECOND_LOOK = 0.05;
const BEYOND_DOUBT = 0.97;
const PLAIN_AT_ONCE = 0.99;
const STRONG_HUNCH = 0.9;
const LIKE_IN_SIZE = 1.45;
// An unclear index is looked at again from these poses, and the answers are averaged.
const GLANCES = [
  [0.02, 0, 0.1, 0.05],
  [-0.02, 0, -0.1, -0.05],
];
// Logarithms of odds: that a picture is mirrored, and the most that one index may say about that.
const MIRRORED_AT_FIRST = -3.5;
const MOST_EVIDENCE = 6;

/**
 * Indices, each a pose with these probabilities: `score`, that it is an index; `onRight`, that it
 * is in a right-hand corner of its card; `rightWayRound`, that its pose is right about the picture
 * being mirrored or not; `ranks` and `suits`, by name.
 */
export function nameCandidates(namer, levels, candidates) {
  const look = (pose) => {
    const shape = [1, namer.height, namer.width, 3];
    return interpret(namer, pose, namer.run(crop(levels, pose, namer), shape).values);
  };
  let indices = study(candidates, look);
  let odds = MIRRORED_AT_FIRST + evidenceOfMirror(indices);
  // A front camera may save its picture mirrored.
  if (odds > MIRRORED_AT_FIRST) {
    const poses = indices.map((index) => ({ ...index, mirrored: true }));
    const turnedOver = study(poses, look);
    odds = MIRRORED_AT_FIRST + (evidenceOfMirror(indices) - evidenceOfMirror(turnedOver)) / 2;
    if (odds > 0) indices = turnedOver;
  }
  return indices.map((index) => ({ ...index, rightWayRound: sigmoid(Math.abs(odds)) }));
}

/** The poses come likeliest first, so that clear indices can rule out many of the rest. */
function study(poses, look) {
  const indices = [];
  for (const pose of poses) {
    const clear = indices.filter((index) => clarity(index) > BEYOND_DOUBT);
    if (isRuledOut(pose, clear)) continue;
    const first = look(pose);
    if (first.score < WORTH_A_SECOND_LOOK) continue;
    // Each look corrects the pose, so the next one sees a better crop.
    const isPlain = clarity(first) * likeliest(first.suits)[1] > PLAIN_AT_ONCE;
    const second = isPlain ? first : look(first);
    if (second.score < WORTH_A_SECOND_LOOK) continue;
    const glances = clarity(second) > BEYOND_DOUBT ? [] : GLANCES;
    indices.push(average([second, ...glances.map((glance) => look(moved(second, glance)))]));
  }
  return withoutRepeats(indices, liesOn);
}

/** Whether it has been read already, or is a weak hunch of another size than the deck's indices. */
function isRuledOut(pose, clear) {
  if (clear.some((index) => liesOn(index, pose))) return true;
  const isOtherSize = ({ size }) => Math.max(size / pose.size, pose.size / size) > LIKE_IN_SIZE;
  return pose.hunch < STRONG_HUNCH && clear.length > 1 && clear.every(isOtherSize);
}

function liesOn(index, pose) {
  const [across, down] = offset(index, pose);
  return Math.abs(across) < 0.2 && Math.abs(down) < 0.45;
}

function evidenceOfMirror(indices) {
  const bounded = (evidence) => Math.max(-MOST_EVIDENCE, Math.min(MOST_EVIDENCE, evidence));
  return indices.reduce((sum, { score, backwards }) => sum + score * bounded(backwards), 0);
}

/** The likeliest name, and its probability. */
export function likeliest(probabilities) {
  return Object.entries(probabilities).reduce((best, next) => (next[1] > best[1] ? next : best));
}

/** The probability that this is an index, and of the likeliest rank. */
export function clarity({ score, ranks }) {
  return score * likeliest(ranks)[1];
}

function interpret(namer, pose, values) {
  const [presence, side, mirror] = values;
  const move = values.subarray(3, 9).map((part) => part / namer.correctionGain);
  const suitsAt = 9 + namer.ranks.length;
  return {
    ...moved(pose, move),
    // The lower the finder's score, the surer this net has to be.
    score: sigmoid(presence + 2 * Math.log(pose.hunch)),
    onRight: sigmoid(side),
    backwards: mirror + Math.log(namer.oddsUnmirrored),
    ranks: softmax(namer.ranks, values.subarray(9, suitsAt)),
    suits: softmax(namer.suits, values.subarray(suitsAt)),
  };
}

// A name may come more than once: J, B and V all mean a jack.
function softmax(names, scores) {
  const most = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - most));
  const total = odds.reduce((sum, each) => sum + each);
  const probabilities = {};
  for (const [at, name] of names.entries()) {
    probabilities[name] = (probabilities[name] ?? 0) + odds[at] / total;
  }
  return probabilities;
}

function average(looks) {
  const mean = (read) => looks.reduce((sum, look) => sum + read(look), 0) / looks.length;
  const meanOfEach = (field) =>
    Object.fromEntries(
      Object.keys(looks[0][field]).map((name) => [name, mean((look) => look[field][name])]),
    );
  return {
    ...looks[0],
    score: mean((look) => look.score),
    onRight: mean((look) => look.onRight),
    backwards: mean((look) => look.backwards),
    ranks: meanOfEach("ranks"),
    suits: meanOfEach("suits"),
  };
}
