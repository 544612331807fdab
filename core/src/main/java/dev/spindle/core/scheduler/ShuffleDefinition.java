package dev.spindle.core.scheduler;

/** A shuffle and the stage that writes it. Two definitions with one id are the same shuffle. */
public record ShuffleDefinition(int shuffleId, int reducerCount, StageDefinition mapStage) {}
