package dev.optweave.spark;

import java.io.Serializable;

/** What one group tells others through the shuffle. */
sealed interface Letter extends Serializable permits MessageEnds, Attendance {}
