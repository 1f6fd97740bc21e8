/** Says what this machine has of what Optweave uses, and how to get the rest. */
package dev.optweave.query.doctor;
