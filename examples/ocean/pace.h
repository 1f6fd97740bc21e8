/* Ranks that share a core take as long as the scheduler likes, whatever their work. So each rank
 * sleeps until a step has taken a fixed multiple of the processor time that it used, as it would
 * on a slow core of its own. With a core for each rank, the multiple is 1 and nobody sleeps. */
#ifndef PACE_H
#define PACE_H

struct pace {
  double slowdown;
  double wall, processor; /* When the step began. */
  double overdue;         /* What busy cores have added so far, which later sleeps make up for. */
};

struct pace pace_for(int ranks);
void start_work(struct pace *pace);
void finish_work(struct pace *pace);

#endif
