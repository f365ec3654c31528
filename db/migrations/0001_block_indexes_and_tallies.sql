CREATE TABLE `tallies` (
	`project_id` integer PRIMARY KEY NOT NULL,
	`version` text NOT NULL,
	`base` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
DROP INDEX `promotions_trigger`;--> statement-breakpoint
CREATE INDEX `promotions_score` ON `promotions` ("sentence_id" >> 12,`score`,`sentence_id`);--> statement-breakpoint
CREATE INDEX `promotions_trigger` ON `promotions` ("sentence_id" >> 12,`trigger`,`sentence_id`,`type_id`);--> statement-breakpoint
DROP INDEX `proposals_rank`;--> statement-breakpoint
DROP INDEX `proposals_trigger`;--> statement-breakpoint
DROP INDEX `proposals_ask_rank`;--> statement-breakpoint
DROP INDEX `proposals_new_trigger`;--> statement-breakpoint
CREATE INDEX `proposals_score` ON `proposals` (`iteration_id`,"sentence_id" >> 12,`score`,`sentence_id`,`type_id`);--> statement-breakpoint
CREATE INDEX `proposals_rank` ON `proposals` (`iteration_id`,"sentence_id" >> 12,`rank`);--> statement-breakpoint
CREATE INDEX `proposals_trigger` ON `proposals` (`iteration_id`,"sentence_id" >> 12,`trigger`,`sentence_id`,`type_id`);--> statement-breakpoint
CREATE INDEX `proposals_ask_rank` ON `proposals` (`iteration_id`,"sentence_id" >> 12,`ask_rank`);--> statement-breakpoint
CREATE INDEX `proposals_new_trigger` ON `proposals` (`iteration_id`,`sentence_id`,`trigger`,`is_new_trigger`) WHERE is_new_trigger;