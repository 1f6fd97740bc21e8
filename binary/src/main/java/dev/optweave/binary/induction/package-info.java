/** Works out how registers and addresses change from one trip of a loop to the next. */
package dev.optweave.binary.induction;
