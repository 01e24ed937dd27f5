/* This is an example written for the tests, not by a student. */
#include<stdio.h>
#include<stdlib.h>
#include<time.h>
#include<process.h>
#include<io.h>
#include<windows.h>
#define MAX_SIZE 5
void gen(char b[][MAX_SIZE],int n);
void printBoard(char user_board[][MAX_SIZE],char comp_board[][MAX_SIZE],int n,char hit[]);
void dump(FILE*f,char*name,char b[][MAX_SIZE],int n,char hit[]);
int checkBingo(char board[][MAX_SIZE],int n,char hit[]);
int marks(char b[][MAX_SIZE],int n,char hit[]);
int main()
{
	/* 판은 그대로 두고 hit 배열에만 표시한다 */
	char p[MAX_SIZE][MAX_SIZE],q[MAX_SIZE][MAX_SIZE],hit[128]={0},c,*w;
	int n,m,i,t=0,x,y;
	FILE*f;
	srand(time(NULL));
	system("title BINGO");
	printf("########################\n#      B I N G O       #\n########################\n");
	printf("RULE: make 1 line faster than COM. Same time is draw.\n");
	do{
		printf("[MENU] 1=NEW 2=OPEN\n> ");
		scanf("%d%*c",&m);
		if(m!=1&&m!=2)printf("[ERROR] %d is not menu\n",m);
	}while(m!=1&&m!=2);
	if(m==1){
		do{
			printf("[SETUP] length of side\n> ");
			scanf("%d%*c",&n);
			if(n<3||n>5)printf("[ERROR] range is 3..5\n");
		}while(n<3||n>5);
		gen(p,n);gen(q,n);
	}else{
		f=fopen("./board.txt","r");
		fscanf(f,"%d",&n);
		for(i=0;i<n*n;i++)fscanf(f," %c",&p[i/n][i%n]);
		for(i=0;i<n*n;i++)fscanf(f," %c",&q[i/n][i%n]);
		fclose(f);
	}
	f=fopen("./result.txt","w");
	fprintf(f,"SIZE=%d\n[START]\n",n);
	while(1){
		printBoard(p,q,n,hit);
		dump(f,"PLAYER",p,n,hit);dump(f,"COM",q,n,hit);
		x=checkBingo(p,n,hit);y=checkBingo(q,n,hit);
		printf("[INFO] marked %d/%d, bingo PLAYER %d : %d COM\n",marks(p,n,hit),n*n,x,y);
		if(x||y)break;
		if(++t&1){
			while(1){
				printf("[TURN %02d] PLAYER\n> ",t);
				scanf("%c%*c",&c);
				if(c>='A'&&c<'A'+n*n&&!hit[c])break;
				printf("[ERROR] not available\n");
			}
		}else{
			printf("[TURN %02d] COM\n> ",t);
			Sleep(1000);
			do c=rand()%25+'A';while(c>='A'+n*n||hit[c]);
			printf("%c\n",c);
		}
		hit[c]=1;
		fprintf(f,"\n[TURN %02d] %s=%c\n",t,t&1?"PLAYER":"COM",c);
	}
	w=x&&y?"NONE (DRAW)":x?"PLAYER":"COM";
	printf("[END] WINNER = %s\n",w);
	fprintf(f,"\n[END] WINNER = %s\n",w);
	fclose(f);
	system("pause");
	return 0;
}
void gen(char b[][MAX_SIZE],int n)
{
	int u[25]={0},k=0,r;
	while(k<n*n){
		r=rand()%25;
		if(r<n*n&&!u[r]){u[r]=1;b[k%n][k/n]='A'+r;k++;}
	}
}
void printBoard(char user_board[][MAX_SIZE],char comp_board[][MAX_SIZE],int n,char hit[])
{
	int i,j,k;
	printf("%-*s%s\n",3*n+9,"COM","PLAYER");
	for(i=0;i<=n;i++){
		for(k=0;k<2;k++){
			for(j=0;j<n;j++)printf("+--");
			printf(k?"+\n":"+        ");
		}
		if(i==n)break;
		for(j=0;j<n;j++)printf("|%2c",hit[comp_board[i][j]]?'#':' ');
		printf("|        ");
		for(j=0;j<n;j++)printf("|%2c",hit[user_board[i][j]]?'#':user_board[i][j]);
		printf("|\n");
	}
}
void dump(FILE*f,char*name,char b[][MAX_SIZE],int n,char hit[])
{
	int i,j;
	fprintf(f,"%s:\n",name);
	for(i=0;i<n;i++)for(j=0;j<n;j++)
		fprintf(f,"%c%c",hit[b[i][j]]?'#':b[i][j],j==n-1?'\n':',');
}
int marks(char b[][MAX_SIZE],int n,char hit[])
{
	int i,s=0;
	for(i=0;i<n*n;i++)s+=hit[b[i/n][i%n]];
	return s;
}
int checkBingo(char board[][MAX_SIZE],int n,char hit[])
{
	int i,j,a,b,c=1,d=1;
	for(i=0;i<n;i++){
		a=b=1;
		for(j=0;j<n;j++){a*=hit[board[i][j]];b*=hit[board[j][i]];}
		if(a||b)return 1;
		c*=hit[board[i][i]];d*=hit[board[i][n-1-i]];
	}
	return c||d;
}
