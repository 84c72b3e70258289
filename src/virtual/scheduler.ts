type Task = () => void;

/**
 * Tasks in the order that they fall due, in any unit of time.
 * Only a handful are ever pending, so a sorted list beats a heap.
 */
export class Scheduler {
  /** When the next task is due; Infinity if there is none. */
  nextDue = Number.POSITIVE_INFINITY;
  /** Sorted so that the task that is due next comes last. */
  private readonly tasks: Task[] = [];
  private readonly dues: number[] = [];

  /** A task is pending at most once, so this moves one that already is. Tasks due together keep their order. */
  set(task: Task, due: number): void {
    this.remove(task);
    const { tasks, dues } = this;
    let place = tasks.length;
    for (; place > 0 && dues[place - 1] <= due; place--) {
      tasks[place] = tasks[place - 1];
      dues[place] = dues[place - 1];
    }
    tasks[place] = task;
    dues[place] = due;
    this.nextDue = dues[dues.length - 1];
  }

  /** Returns whether the task was pending. */
  remove(task: Task): boolean {
    const { tasks, dues } = this;
    let place = tasks.indexOf(task);
    if (place < 0) return false;
    for (; place < tasks.length - 1; place++) {
      tasks[place] = tasks[place + 1];
      dues[place] = dues[place + 1];
    }
    this.dropLast();
    return true;
  }

  runNext(): void {
    this.dropLast()?.();
  }

  private dropLast(): Task | undefined {
    const { dues } = this;
    dues.pop();
    this.nextDue = dues.length > 0 ? dues[dues.length - 1] : Number.POSITIVE_INFINITY;
    return this.tasks.pop();
  }
}
