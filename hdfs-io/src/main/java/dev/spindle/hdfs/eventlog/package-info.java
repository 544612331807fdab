/**
 * Event logs: a header line with the format's version, then one JSON object for each event. Every
 * later release must read what this one writes, so names are spelled out here and never taken from
 * the Java types. A reader skips events, fields and metrics that it does not know; only a change of
 * meaning raises the version.
 */
@NullMarked
package dev.spindle.hdfs.eventlog;

import org.jspecify.annotations.NullMarked;
