/* Ranks that share a core take as long as the scheduler likes, whatever their work. So each rank
 * sleeps until a step has taken a fixed multiple of the processor time that it needs, as it would
 * on a slow core of its own. With a core for each rank, the multiple is 1 and nobody sleeps. */
#ifndef PACE_H
#define PACE_H

struct pace {
  double slowdown;
  int steps;
  double wall, processor; /* When the step began. */
  double quickest;        /* All steps do the same work, so any more than this is interference. */
  double overdue;         /* What busy cores have added so far, which later sleeps make up for. */
};

struct pace pace_for(int ranks);
void start_work(struct pace *pace);
void finish_work(struct pace *pace);

#endif
