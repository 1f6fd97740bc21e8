/* A merge sort over a binary tree. The root is node 1, and the children of node n are 2n and 2n + 1.
 * The leaves sort, and the other nodes merge. Each rank is called once, for the highest node on it. */
#pragma once

enum { LEAVES = 4, NODES = 2 * LEAVES - 1, KEYS = 1 << 22 };

/* tree.c */
int rank_of(int node);
void sort_node(int node, int *keys, int count);

/* main.c */
void sort_leaf(int *keys, int count);
void merge_halves(int *keys, int count);
