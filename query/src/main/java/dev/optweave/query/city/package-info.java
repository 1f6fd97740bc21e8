/** What the City view draws: a program's functions, any metric of them, and calls between files. */
package dev.optweave.query.city;
