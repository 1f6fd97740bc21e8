/** Reads the profiles of TAU: folders of text files, merged XML and packed files. */
package dev.optweave.profile.tau;
