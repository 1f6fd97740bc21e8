/** What the explorer shows of a profile: costs beside the code, call trees and samples in time. */
package dev.optweave.query.cost;
